ALTER TABLE players ADD COLUMN feats TEXT NOT NULL DEFAULT '{}';  -- JSON: how often they have done each.
ALTER TABLE players ADD COLUMN last_day_played BIGINT NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN badge_news TEXT NOT NULL DEFAULT '[]';  -- JSON: [{badge, earned_on, told_on}, ...]
ALTER TABLE entries ADD COLUMN feats TEXT NOT NULL DEFAULT '{}';  -- JSON: held back until the tournament ends.
CREATE INDEX uncounted_entries ON entries (tournament) WHERE feats != '{}';

-- Players get what their stored totals show, and no news of it. No total shows days, so those start at 0.
UPDATE players SET feats = json_build_object(
    'hands', (
        SELECT coalesce(sum(wins + draws + losses), 0) FROM tallies
        WHERE tallies.server = players.server AND tallies."user" = players."user"
    ) + (
        SELECT coalesce(sum(entries.hands), 0) FROM entries JOIN tournaments ON id = tournament
        WHERE entries.server = players.server AND entries."user" = players."user"
            AND (state = 'ended' OR due_at IS NULL)),
    'blackjacks', (
        SELECT coalesce(sum(blackjacks), 0) FROM tallies
        WHERE tallies.server = players.server AND tallies."user" = players."user"),
    'perfect_puzzles', (
        SELECT count(*) FROM puzzle_scores
        WHERE puzzle_scores.server = players.server AND puzzle_scores."user" = players."user" AND score = 5),
    'tournaments_won', (
        SELECT count(*) FROM entries JOIN tournaments ON id = tournament
        WHERE entries.server = players.server AND entries."user" = players."user"
            AND state = 'ended' AND place = 1));
-- A tournament that has yet to be settled counts its finished hands then.
UPDATE entries SET feats = json_build_object('hands', CASE WHEN playing THEN hands - 1 ELSE hands END)
WHERE hands > 0 AND tournament IN (SELECT id FROM tournaments WHERE state != 'ended' AND due_at IS NOT NULL);
