-- JSON: for each move that has been offered to them, the round that explained it. 0 is an earlier one.
ALTER TABLE players ADD COLUMN explained_moves TEXT NOT NULL DEFAULT '{}';
-- Nothing tells who has been offered Split, so everybody has it explained once more.
UPDATE players SET explained_moves = CASE
    WHEN first_bet_round IS NULL THEN '{"hit":0,"stand":0}'
    ELSE '{"hit":0,"stand":0,"double":0,"surrender":0}' END
WHERE hands_dealt > 1;
ALTER TABLE players DROP COLUMN first_bet_round;
