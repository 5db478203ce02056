-- A database in format 3. Every release must open it and play on, so it is never edited.
PRAGMA application_id = 1112158769;
PRAGMA user_version = 3;
BEGIN TRANSACTION;
CREATE TABLE admin_log (
    id INTEGER PRIMARY KEY,  -- The interaction.
    server INTEGER NOT NULL,
    at REAL NOT NULL,
    admin INTEGER NOT NULL,
    deed TEXT NOT NULL,
    "user" INTEGER,  -- Whom it was about. 0 once they have been forgotten.
    details TEXT NOT NULL  -- JSON
) STRICT;
INSERT INTO "admin_log" VALUES(8604356715267227651,4194304,3471508902.137,1,'settings',NULL,'{"timezone":"Asia/Kathmandu","decks":8}');
INSERT INTO "admin_log" VALUES(8604356715934122026,4194304,3471508902.296,1,'announce',NULL,'{"channel":77}');
INSERT INTO "admin_log" VALUES(8604356716034785328,4194304,3471508902.32,1,'give',2,'{"amount":250}');
INSERT INTO "admin_log" VALUES(8604356720828874846,4194304,3471508903.463,1,'start_tournament',NULL,'{"prize":100}');
INSERT INTO "admin_log" VALUES(8604356721030201446,4194304,3471508903.511,1,'end_tournament',NULL,'{}');
INSERT INTO "admin_log" VALUES(8604356731562098792,4194304,3471508906.022,1,'start_tournament',NULL,'{"prize":300}');
INSERT INTO "admin_log" VALUES(8604356736935002235,4194304,3471508907.303,1,'ban',5,'{}');
CREATE TABLE announcements (
    server INTEGER PRIMARY KEY,
    channel INTEGER NOT NULL,
    locale TEXT NOT NULL,
    week INTEGER NOT NULL,     -- The last that was announced, or that ended before they were turned on.
    puzzle INTEGER NOT NULL DEFAULT 0, day INTEGER NOT NULL DEFAULT 0, refusal INTEGER, due_at REAL) STRICT;
INSERT INTO "announcements" VALUES(4194304,77,'en-US',5739,1,40178,NULL,3471534900.0);
CREATE TABLE bans (
    server INTEGER NOT NULL,
    user_hash BLOB NOT NULL,
    PRIMARY KEY (server, user_hash)
) STRICT, WITHOUT ROWID;
INSERT INTO "bans" VALUES(4194304,X'4D55A8A2381B1F40B6832A60AB3380C4CE3B05D20CF053CA747F6ECB01B8D6C3');
CREATE TABLE chip_resets (
    server INTEGER NOT NULL,
    user_hash BLOB NOT NULL,  -- Empty for everyone.
    until REAL NOT NULL,
    PRIMARY KEY (server, user_hash)
) STRICT, WITHOUT ROWID;
CREATE TABLE entries (
    server INTEGER NOT NULL,
    "user" INTEGER NOT NULL,
    tournament INTEGER NOT NULL,
    stack INTEGER NOT NULL CHECK (stack >= 0),
    hands INTEGER NOT NULL,  -- How many have been dealt.
    latest_round INTEGER,
    playing INTEGER NOT NULL,  -- Whether that round is open.
    done INTEGER NOT NULL,
    ended_on_deal INTEGER NOT NULL,  -- How many hands have ended on the deal.
    place INTEGER,  -- Set at the end.
    paid INTEGER NOT NULL,  -- Whether a winner has had their share.
    PRIMARY KEY (server, "user", tournament),
    FOREIGN KEY (server, "user") REFERENCES players ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED
) STRICT, WITHOUT ROWID;
INSERT INTO "entries" VALUES(4194304,2,8604356731562098792,900,1,2,1,0,0,NULL,0);
INSERT INTO "entries" VALUES(4194304,3,8604356720828874846,990,1,1,0,0,0,1,1);
INSERT INTO "entries" VALUES(4194304,3,8604356731562098792,1500,1,3,0,0,0,NULL,0);
CREATE TABLE forgotten (
    user_hash BLOB PRIMARY KEY,
    until REAL NOT NULL
) STRICT, WITHOUT ROWID;
CREATE TABLE forgotten_entries (
    tournament INTEGER NOT NULL,
    user_hash BLOB NOT NULL,
    server INTEGER NOT NULL,
    PRIMARY KEY (tournament, user_hash)
) STRICT, WITHOUT ROWID;
CREATE TABLE house (
    last_round INTEGER NOT NULL,
    last_table INTEGER NOT NULL,
    last_event INTEGER NOT NULL,  -- Orders ledger entries and scores, whatever the clock does.
    forget_key BLOB NOT NULL,
    scrub_due REAL,               -- Set while traces of a forgotten player may be in the file.
    backed_up_at REAL             -- Set in a backup only.
, pruned_at REAL) STRICT;
INSERT INTO "house" VALUES(4,1,4,X'0B50470B75864FD219F48A05BEC76EEB57AC9D4567D073E654E1A19ABE6DA2B7',NULL,NULL,1.79851639868084096909e+09);
CREATE TABLE ledger (
    server INTEGER NOT NULL,
    user INTEGER NOT NULL,
    event INTEGER NOT NULL,
    amount INTEGER NOT NULL,
    reason TEXT NOT NULL,
    round INTEGER,
    at REAL,
    PRIMARY KEY (server, user, event),
    FOREIGN KEY (server, user) REFERENCES players ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED
) STRICT, WITHOUT ROWID;
INSERT INTO "ledger" VALUES(4194304,2,1,1000,'start',NULL,3471508902.32);
INSERT INTO "ledger" VALUES(4194304,2,2,250,'prize',NULL,3471508902.32);
INSERT INTO "ledger" VALUES(4194304,3,3,1000,'start',NULL,3.47150890362710618972e+09);
INSERT INTO "ledger" VALUES(4194304,3,4,100,'tournament',NULL,3.47150890362710618972e+09);
CREATE TABLE players (
    user INTEGER NOT NULL,
    server INTEGER NOT NULL,
    name TEXT NOT NULL,
    next_secret BLOB NOT NULL,
    last_command INTEGER NOT NULL,
    latest_round INTEGER,
    last_finished INTEGER,
    streak INTEGER NOT NULL,
    best INTEGER NOT NULL,
    best_round INTEGER,
    best_event INTEGER NOT NULL,
    chips INTEGER CHECK (chips >= 0),
    chips_event INTEGER NOT NULL,
    has_bet INTEGER NOT NULL,
    daily_day INTEGER NOT NULL,
    daily_command INTEGER NOT NULL, dealt_from INTEGER, banned INTEGER NOT NULL DEFAULT 0, week INTEGER NOT NULL DEFAULT 0, week_streak INTEGER NOT NULL DEFAULT 0, week_best INTEGER NOT NULL DEFAULT 0, climb_round INTEGER, climb_place INTEGER, last_bet INTEGER NOT NULL DEFAULT 0, decided_deals INTEGER NOT NULL DEFAULT 0, hands_dealt INTEGER NOT NULL DEFAULT 0, soft_round INTEGER, first_bet_round INTEGER, tips TEXT NOT NULL DEFAULT '', tip_hand INTEGER NOT NULL DEFAULT 0, lost_streak INTEGER NOT NULL DEFAULT 0, last_table_round INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (server, user)
) STRICT, WITHOUT ROWID;
INSERT INTO "players" VALUES(1,4194304,'Ada',X'FA58CDB22DD5CD9EE3C5F9F7E0AA4873E1C0DB560CC06D259E85B0CF7D80C149',8604356732136718451,4,NULL,0,0,NULL,0,NULL,0,0,0,0,NULL,0,0,0,0,NULL,NULL,0,0,1,NULL,NULL,'',0,0,0);
INSERT INTO "players" VALUES(2,4194304,'Ben',X'B3BEBF83B58AF47EF448C61A48A379F90D09645D290C9A7CFC98AE37D1A68FDF',0,NULL,NULL,0,0,NULL,0,1250,2,1,0,0,NULL,0,0,0,0,NULL,NULL,0,0,0,NULL,NULL,'',0,0,0);
INSERT INTO "players" VALUES(3,4194304,'Cleo',X'D817AD2D16F46A1D364449D2761FD7DC1BC305344E6BEE7BB31937DB9500023F',0,NULL,3,0,0,NULL,0,1100,4,1,0,0,NULL,0,0,0,0,NULL,NULL,0,0,0,NULL,NULL,'',0,0,0);
INSERT INTO "players" VALUES(4,4194304,'Dee',X'965890204C53F983B17560B5B29DDF6103F10E91380202D67619A3B66C700FAA',0,NULL,NULL,0,0,NULL,0,NULL,0,0,0,0,NULL,0,0,0,0,NULL,NULL,0,0,0,NULL,NULL,'',0,0,0);
CREATE TABLE practice (
    "user" INTEGER PRIMARY KEY,
    state TEXT NOT NULL  -- JSON: a PracticeState.
) STRICT;
CREATE TABLE puzzle_scores (
    server INTEGER NOT NULL,
    "user" INTEGER NOT NULL,
    day INTEGER NOT NULL,
    score INTEGER NOT NULL,
    tiebreak INTEGER NOT NULL,
    PRIMARY KEY (server, "user", day),
    FOREIGN KEY (server, "user") REFERENCES players ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED
) STRICT, WITHOUT ROWID;
INSERT INTO "puzzle_scores" VALUES(4194304,2,40179,1,0);
CREATE TABLE puzzle_tries (
    "user" INTEGER NOT NULL,
    day INTEGER NOT NULL,
    answers TEXT NOT NULL,  -- JSON
    ranked INTEGER NOT NULL,
    shared_by INTEGER,  -- The interaction that shared it.
    run INTEGER NOT NULL,  -- How many puzzles in a row end with this one, once it is finished.
    PRIMARY KEY ("user", day)
) STRICT, WITHOUT ROWID;
INSERT INTO "puzzle_tries" VALUES(2,40179,'["stand"]',1,NULL,1);
CREATE TABLE puzzles (
    day INTEGER PRIMARY KEY,
    questions TEXT NOT NULL  -- JSON: each position's cards, and the value of each move.
) STRICT;
INSERT INTO "puzzles" VALUES(40179,'[{"cards":"6♥,9♠,2♥,10♦","values":{"hit":-0.5824715649232777,"stand":-0.4195528134227796}},{"cards":"2♣,8♠,5♥,2♥","values":{"hit":-0.41915623501770927,"stand":-0.2883075339037904}},{"cards":"3♣,3♥,3♦","values":{"hit":-0.10826339983241123,"stand":-0.25068694090000987,"double":-0.48070251012277265,"split":-0.04928009772466506,"surrender":-0.5}},{"cards":"4♠,J♥,J♣","values":{"hit":-0.4630976988364791,"stand":-0.5401677466320534,"double":-0.9320318565867709,"surrender":-0.5}},{"cards":"7♣,7♦,8♦","values":{"hit":-0.37770854041832486,"stand":-0.5157664458911688,"double":-0.7809057472979465,"split":-0.39051568334732933,"surrender":-0.5}}]');
CREATE TABLE "receipts" (
    id INTEGER PRIMARY KEY,
    until REAL NOT NULL
, outcome INTEGER NOT NULL DEFAULT 0) STRICT;
INSERT INTO "receipts" VALUES(8604356715267227651,3471595302.137,0);
INSERT INTO "receipts" VALUES(8604356715934122026,3471595302.296,0);
INSERT INTO "receipts" VALUES(8604356716034785328,3471595302.32,250);
INSERT INTO "receipts" VALUES(8604356721030201446,3471595303.511,0);
INSERT INTO "receipts" VALUES(8604356732199633013,3471595306.174,0);
INSERT INTO "receipts" VALUES(8604356736935002235,3471595307.303,1);
CREATE TABLE resets (
    id INTEGER PRIMARY KEY,  -- The interaction that confirmed it.
    server INTEGER NOT NULL,
    board TEXT NOT NULL,
    first_user INTEGER NOT NULL,
    last_user INTEGER NOT NULL
) STRICT;
CREATE TABLE "rounds" (
    id INTEGER PRIMARY KEY,
    server INTEGER NOT NULL,
    table_id INTEGER,        -- NULL for a solo round.
    casino INTEGER NOT NULL,
    rules TEXT NOT NULL,     -- JSON
    hints INTEGER NOT NULL,
    secret BLOB NOT NULL,
    cut TEXT NOT NULL,
    bets TEXT NOT NULL,      -- JSON: one for each seat. 0 is for fun.
    moves TEXT NOT NULL,     -- JSON: [[move, chips to spare or null], ...]
    result TEXT,             -- JSON: cards, outcomes and payouts. NULL while the round is open.
    ended_at REAL
, tournament INTEGER) STRICT;
INSERT INTO "rounds" VALUES(1,4194304,NULL,1,'{"decks":8,"hit_soft_17":false,"naturals":true,"natural_pays":[3,2],"double":true,"max_hands":4,"surrender":true,"insurance":true}',1,X'11EB48189DE88846AC428D5E4A9266F0B6DDE47D14B0585B24CB17AA913A5D1C','','[10]','[["stand",990]]','{"dealer":"4♥ 3♦ 8♠ 6♥","seats":[{"hands":[["8♦ 2♥",10,"lower",0,false]],"insurance":[0,0]}]}',3471508903.495,8604356720828874846);
INSERT INTO "rounds" VALUES(2,4194304,NULL,1,'{"decks":8,"hit_soft_17":false,"naturals":true,"natural_pays":[3,2],"double":true,"max_hands":4,"surrender":true,"insurance":true}',1,X'3FFE267A2DEB7FEA3C9C4FC874EE1EDCFE691DD8C64981B9FB14BE8B22ED9B42','','[100]','[]',NULL,NULL,8604356731562098792);
INSERT INTO "rounds" VALUES(3,4194304,NULL,1,'{"decks":8,"hit_soft_17":false,"naturals":true,"natural_pays":[3,2],"double":true,"max_hands":4,"surrender":true,"insurance":true}',1,X'74C22B2B66063B5A103322AD795D01CA01C0B3E845EB5A92501A2CB34C5FAC46','','[500]','[["stand",500]]','{"dealer":"2♥ J♠ 4♠ 8♥","seats":[{"hands":[["9♦ 3♦",500,"dealer_bust",1000,false]],"insurance":[0,0]}]}',3471508906.144,8604356731562098792);
INSERT INTO "rounds" VALUES(4,4194304,NULL,0,'{"decks":1,"hit_soft_17":false,"naturals":false,"natural_pays":[1,1],"double":false,"max_hands":1,"surrender":false,"insurance":false}',1,X'973E5835E235D39ACBDC7C9C7CCB4814E3B92A3C02DD096F1EC93B0BAF9CD01D','','[0]','[]',NULL,NULL,NULL);
CREATE TABLE seats (
    round INTEGER NOT NULL REFERENCES rounds ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED,
    position INTEGER NOT NULL,
    server INTEGER NOT NULL,
    user INTEGER NOT NULL,
    casino INTEGER NOT NULL,
    PRIMARY KEY (round, position),
    FOREIGN KEY (server, user) REFERENCES players ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED
) STRICT, WITHOUT ROWID;
INSERT INTO "seats" VALUES(4,0,4194304,1,0);
INSERT INTO "seats" VALUES(2,0,4194304,2,1);
INSERT INTO "seats" VALUES(1,0,4194304,3,1);
INSERT INTO "seats" VALUES(3,0,4194304,3,1);
CREATE TABLE servers (
    id INTEGER PRIMARY KEY,
    settings TEXT NOT NULL  -- JSON: only what its admins have changed.
, earliest_day INTEGER NOT NULL DEFAULT 0, moderator_role INTEGER, settled_week INTEGER NOT NULL DEFAULT 0) STRICT;
INSERT INTO "servers" VALUES(4194304,'{"timezone":"Asia/Kathmandu","decks":8}',40179,NULL,5739);
CREATE TABLE "tables" (
    id INTEGER PRIMARY KEY,
    server INTEGER NOT NULL,
    channel INTEGER NOT NULL UNIQUE,
    bet INTEGER NOT NULL,          -- The opening bet.
    locale TEXT NOT NULL,
    message INTEGER,
    round INTEGER,
    version INTEGER NOT NULL,
    seats TEXT NOT NULL,           -- JSON: [{user, bet, joined}, ...], in the order in which they were taken.
    notes TEXT NOT NULL,           -- JSON: [{user, event}, ...], since the last deal.
    dealing INTEGER NOT NULL,
    decided_deals INTEGER NOT NULL,
    timer INTEGER NOT NULL,        -- Grows each time that the table's time starts again.
    seconds INTEGER NOT NULL,      -- How long that time is.
    deadline REAL NOT NULL
) STRICT;
INSERT INTO "tables" VALUES(1,4194304,4194305,40,'en-US',8604356732266741878,NULL,1,'[{"user":4,"bet":40,"joined":true}]','[]',0,0,1,300,3471509206.174);
CREATE TABLE tallies (
    server INTEGER NOT NULL,
    user INTEGER NOT NULL,
    casino INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    draws INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    blackjacks INTEGER NOT NULL,
    busts INTEGER NOT NULL, net INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (server, user, casino),
    FOREIGN KEY (server, user) REFERENCES players ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED
) STRICT, WITHOUT ROWID;
CREATE TABLE tournaments (
    id INTEGER PRIMARY KEY,  -- The interaction that started it.
    server INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    locale TEXT NOT NULL,
    rules TEXT NOT NULL,  -- JSON
    hands INTEGER NOT NULL,
    prize INTEGER NOT NULL,
    role INTEGER,  -- Only its members may enter.
    ends_at REAL NOT NULL,
    due_at REAL,  -- When to settle it, or to post its result. NULL once that is done.
    state TEXT NOT NULL,
    ended_by INTEGER,  -- The admin who ended it early.
    share INTEGER,  -- What each winner gets. NULL until the entries have their places.
    message INTEGER,
    version INTEGER NOT NULL
) STRICT;
INSERT INTO "tournaments" VALUES(8604356720828874846,4194304,4194305,'en-US','{"decks":8,"hit_soft_17":false,"naturals":true,"natural_pays":[3,2],"double":true,"max_hands":4,"surrender":true,"insurance":true}',3,100,NULL,3471508903.511,NULL,'ended',1,100,8604356720854040671,4);
INSERT INTO "tournaments" VALUES(8604356731562098792,4194304,4194305,'en-US','{"decks":8,"hit_soft_17":false,"naturals":true,"natural_pays":[3,2],"double":true,"max_hands":4,"surrender":true,"insurance":true}',3,300,NULL,3471510706.022,3471510706.022,'open',NULL,NULL,8604356731637596265,3);
CREATE TABLE week_scores (
    server INTEGER NOT NULL,
    user INTEGER NOT NULL,
    board TEXT NOT NULL,
    week INTEGER NOT NULL,
    score INTEGER NOT NULL,
    tiebreak INTEGER NOT NULL,
    banned INTEGER NOT NULL,
    PRIMARY KEY (server, user, board, week),
    FOREIGN KEY (server, user) REFERENCES players ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED
) STRICT, WITHOUT ROWID;
INSERT INTO "week_scores" VALUES(4194304,2,'puzzle',5740,1,0,0);
CREATE TABLE week_winners (
    server INTEGER NOT NULL,
    "user" INTEGER NOT NULL,
    week INTEGER NOT NULL,
    place INTEGER NOT NULL,
    score INTEGER NOT NULL,
    PRIMARY KEY (server, "user", week),
    FOREIGN KEY (server, "user") REFERENCES players ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED
) STRICT, WITHOUT ROWID;
CREATE INDEX players_by_user ON players (user);
CREATE INDEX seats_by_player ON seats (server, user, casino, round);
CREATE INDEX ledger_by_age ON ledger (at) WHERE at IS NOT NULL;
CREATE INDEX streak_board ON players (server, best DESC, best_event, "user", banned)
    WHERE best > 0 AND NOT banned;
CREATE INDEX chips_board ON players (server, chips DESC, chips_event, "user", has_bet, banned)
    WHERE has_bet AND NOT banned;
CREATE INDEX week_board ON week_scores (server, board, week, score DESC, tiebreak, "user", banned)
    WHERE score > 0 AND NOT banned;
CREATE INDEX week_scores_by_age ON week_scores (week);
CREATE INDEX tables_by_server ON tables (server);
CREATE INDEX finished_rounds ON rounds (ended_at) WHERE ended_at IS NOT NULL;
CREATE INDEX banned_players ON players (server) WHERE banned;
CREATE INDEX winners_by_week ON week_winners (week, server);
CREATE INDEX puzzle_scores_by_day ON puzzle_scores (day, server);
CREATE INDEX tournaments_by_server ON tournaments (server, id);
CREATE INDEX entries_by_tournament ON entries (tournament, place);
CREATE INDEX log_by_server ON admin_log (server, id);
CREATE INDEX log_by_user ON admin_log ("user") WHERE "user" > 0;
CREATE INDEX log_by_age ON admin_log (at);
COMMIT;
