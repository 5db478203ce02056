-- A database in format 2. Every release must open it and play on, so it is never edited.
PRAGMA application_id = 1112158769;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE announcements (
    server INTEGER PRIMARY KEY,
    channel INTEGER NOT NULL,
    locale TEXT NOT NULL,
    week INTEGER NOT NULL,     -- The last that was announced, or that ended before they were turned on.
    tried_at REAL NOT NULL     -- When a process last began to post.
) STRICT;
INSERT INTO "announcements" VALUES(4194304,77,'en-US',5739,0.0);
CREATE TABLE bans (
    server INTEGER NOT NULL,
    user_hash BLOB NOT NULL,
    PRIMARY KEY (server, user_hash)
) STRICT, WITHOUT ROWID;
INSERT INTO "bans" VALUES(4194304,X'DAEACAAE139483C8988479E6D60533CB8925048A86D3883A4C13874033D36D10');
CREATE TABLE chip_resets (
    server INTEGER NOT NULL,
    user_hash BLOB NOT NULL,  -- Empty for everyone.
    until REAL NOT NULL,
    PRIMARY KEY (server, user_hash)
) STRICT, WITHOUT ROWID;
CREATE TABLE forgotten (
    user_hash BLOB PRIMARY KEY,
    until REAL NOT NULL
) STRICT, WITHOUT ROWID;
CREATE TABLE house (
    last_round INTEGER NOT NULL,
    last_table INTEGER NOT NULL,
    last_event INTEGER NOT NULL,  -- Orders ledger entries and scores, whatever the clock does.
    forget_key BLOB NOT NULL,
    scrub_due REAL,               -- Set while traces of a forgotten player may be in the file.
    backed_up_at REAL             -- Set in a backup only.
, pruned_at REAL) STRICT;
INSERT INTO "house" VALUES(7,1,9,X'0E8351D86F8609D80DBDFAF9D616FB2AD9FCB0D30D2C8B5668855A93B3F1EF89',NULL,NULL,3.47150880366965198511e+09);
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
INSERT INTO "ledger" VALUES(4194304,2,5,1000,'start',NULL,3471508804.261);
INSERT INTO "ledger" VALUES(4194304,2,6,250,'daily',NULL,3471508804.261);
INSERT INTO "ledger" VALUES(4194304,2,7,-100,'bet',6,3471508804.277);
INSERT INTO "ledger" VALUES(4194304,2,8,200,'payout',6,3471508804.291);
INSERT INTO "ledger" VALUES(4194304,3,1,1000,'start',NULL,3471508804.052);
INSERT INTO "ledger" VALUES(4194304,3,2,500,'prize',NULL,3471508804.052);
INSERT INTO "ledger" VALUES(4194304,3,9,-50,'bet',7,3471508806.916);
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
    daily_command INTEGER NOT NULL, dealt_from INTEGER, banned INTEGER NOT NULL DEFAULT 0, week INTEGER NOT NULL DEFAULT 0, week_streak INTEGER NOT NULL DEFAULT 0, week_best INTEGER NOT NULL DEFAULT 0, climb_round INTEGER, climb_place INTEGER, last_bet INTEGER NOT NULL DEFAULT 0, decided_deals INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (server, user)
) STRICT, WITHOUT ROWID;
INSERT INTO "players" VALUES(1,4194304,'Ada',X'FA51592EB9CA93F1B641891D08383EF8CE1BF6DC32B2D5C1E9C8A78B57AD3117',8604356304678420581,5,4,1,1,4,3,NULL,0,0,0,0,NULL,0,5740,1,1,4,1,0,0);
INSERT INTO "players" VALUES(2,4194304,'Ben',X'E57189823FE3181C0CE189FA58A6B8ED14E277E06F2BF8F7FC47163A853328CC',8604356304812638313,6,6,0,0,NULL,0,1350,8,1,40179,8604356304745529447,NULL,0,0,0,0,NULL,NULL,100,0);
INSERT INTO "players" VALUES(3,4194304,'Cleo',X'67494F60016A2BA4AB4F468C4A5D1254DA7842951A9D8EA1402F0AE8A1C9941D',0,NULL,NULL,0,0,NULL,0,1450,9,1,0,0,NULL,0,0,0,0,NULL,NULL,50,0);
INSERT INTO "players" VALUES(4,4194304,'Dee',X'11242E7473C71CC0F9805C1CB60FFDF198D4D627BCE56B1A1588916B8C07C28D',0,NULL,NULL,0,0,NULL,0,NULL,0,0,0,0,NULL,0,0,0,0,NULL,NULL,0,0);
CREATE TABLE puzzles (
    day INTEGER PRIMARY KEY,
    questions TEXT NOT NULL  -- JSON: each position's cards, and the value of each move.
) STRICT;
INSERT INTO "puzzles" VALUES(40179,'[{"cards":"6♥,9♠,2♥,10♦","values":{"hit":-0.5824715649232777,"stand":-0.4195528134227796}},{"cards":"2♣,8♠,5♥,2♥","values":{"hit":-0.41915623501770927,"stand":-0.2883075339037904}},{"cards":"3♣,3♥,3♦","values":{"hit":-0.10826339983241123,"stand":-0.25068694090000987,"double":-0.48070251012277265,"split":-0.049280097724665003,"surrender":-0.5}},{"cards":"4♠,J♥,J♣","values":{"hit":-0.4630976988364791,"stand":-0.5401677466320534,"double":-0.9320318565867709,"surrender":-0.5}},{"cards":"7♣,7♦,8♦","values":{"hit":-0.37770854041832486,"stand":-0.5157664458911688,"double":-0.7809057472979465,"split":-0.39051568334732933,"surrender":-0.5}}]');
CREATE TABLE "receipts" (
    id INTEGER PRIMARY KEY,
    until REAL NOT NULL
, outcome INTEGER NOT NULL DEFAULT 0) STRICT;
INSERT INTO "receipts" VALUES(8604356302648377384,3471595203.761,0);
INSERT INTO "receipts" VALUES(8604356303344631869,3471595203.927,1);
INSERT INTO "receipts" VALUES(8604356303868919892,3471595204.052,500);
INSERT INTO "receipts" VALUES(8604356304745529447,3471595204.261,250);
INSERT INTO "receipts" VALUES(8604356315701051521,3471595206.873,0);
INSERT INTO "receipts" VALUES(8604356315805909123,3471595206.898,0);
INSERT INTO "receipts" VALUES(8604356315881406597,3471595206.916,0);
INSERT INTO "receipts" VALUES(8604356316003041414,3471595206.945,0);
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
) STRICT;
INSERT INTO "rounds" VALUES(1,4194304,NULL,0,'{"decks":1,"hit_soft_17":false,"naturals":false,"natural_pays":[1,1],"double":false,"max_hands":1,"surrender":false,"insurance":false}',1,X'10DAB2A8AE9D94231C18A93AD3A573DE4C17A878511D0EB303F480C546F6978F','','[0]','[["stand",null]]','{"dealer":"10♠ 9♠","seats":[{"hands":[["2♠ 7♣",0,"lower",0]],"insurance":[0,0]}]}',3471508804.123);
INSERT INTO "rounds" VALUES(2,4194304,NULL,0,'{"decks":1,"hit_soft_17":false,"naturals":false,"natural_pays":[1,1],"double":false,"max_hands":1,"surrender":false,"insurance":false}',1,X'5409D868B3BE9A7D09BBBB3E309C63F97C2E037833AB2D91C231D84345478232','','[0]','[["stand",null]]','{"dealer":"10♥ A♣","seats":[{"hands":[["6♠ 5♥",0,"lower",0]],"insurance":[0,0]}]}',3471508804.164);
INSERT INTO "rounds" VALUES(3,4194304,NULL,0,'{"decks":1,"hit_soft_17":false,"naturals":false,"natural_pays":[1,1],"double":false,"max_hands":1,"surrender":false,"insurance":false}',1,X'37514CA643E12BC5B3B57E5EE3240214CE57FF89FA210B26648F6857CFACFE0E','','[0]','[["stand",null]]','{"dealer":"5♥ 8♣ 4♦","seats":[{"hands":[["6♠ 6♥",0,"lower",0]],"insurance":[0,0]}]}',3471508804.196);
INSERT INTO "rounds" VALUES(4,4194304,NULL,0,'{"decks":1,"hit_soft_17":false,"naturals":false,"natural_pays":[1,1],"double":false,"max_hands":1,"surrender":false,"insurance":false}',1,X'258EA60392F8723FEF40A9783E8B4C63E140030777C7DFECA605A9605AE6B98C','','[0]','[["stand",null]]','{"dealer":"K♠ 4♥ 8♥","seats":[{"hands":[["A♠ 3♦",0,"dealer_bust",0]],"insurance":[0,0]}]}',3471508804.227);
INSERT INTO "rounds" VALUES(5,4194304,NULL,0,'{"decks":1,"hit_soft_17":false,"naturals":false,"natural_pays":[1,1],"double":false,"max_hands":1,"surrender":false,"insurance":false}',1,X'FE0512F8F77C5E356C88F28724169240F2F691434896244B46251E3F0CBF39A5','','[0]','[]',NULL,NULL);
INSERT INTO "rounds" VALUES(6,4194304,NULL,1,'{"decks":6,"hit_soft_17":false,"naturals":true,"natural_pays":[3,2],"double":true,"max_hands":4,"surrender":true,"insurance":true}',1,X'BA04A48BC4CB301A7CE2C9566E13BCE00E0EE207F3263A84A789129A597907C5','','[100]','[["stand",1150]]','{"dealer":"5♦ 8♦ 10♠","seats":[{"hands":[["4♦ 6♣",100,"dealer_bust",200]],"insurance":[0,0]}]}',3471508804.291);
INSERT INTO "rounds" VALUES(7,4194304,1,1,'{"decks":6,"hit_soft_17":false,"naturals":true,"natural_pays":[3,2],"double":true,"max_hands":4,"surrender":true,"insurance":true}',1,X'7C4176BF1C48C4BF7D0EA8A508B6748458CBCBD65548DEB24070A05BA86833ED','','[50,0]','[]',NULL,NULL);
CREATE TABLE seats (
    round INTEGER NOT NULL REFERENCES rounds ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED,
    position INTEGER NOT NULL,
    server INTEGER NOT NULL,
    user INTEGER NOT NULL,
    casino INTEGER NOT NULL,
    PRIMARY KEY (round, position),
    FOREIGN KEY (server, user) REFERENCES players ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED
) STRICT, WITHOUT ROWID;
INSERT INTO "seats" VALUES(1,0,4194304,1,0);
INSERT INTO "seats" VALUES(2,0,4194304,1,0);
INSERT INTO "seats" VALUES(3,0,4194304,1,0);
INSERT INTO "seats" VALUES(4,0,4194304,1,0);
INSERT INTO "seats" VALUES(5,0,4194304,1,0);
INSERT INTO "seats" VALUES(7,1,4194304,1,1);
INSERT INTO "seats" VALUES(6,0,4194304,2,1);
INSERT INTO "seats" VALUES(7,0,4194304,3,1);
CREATE TABLE servers (
    id INTEGER PRIMARY KEY,
    settings TEXT NOT NULL  -- JSON: only what its admins have changed.
) STRICT;
INSERT INTO "servers" VALUES(4194304,'{"daily_chips":250,"turn_seconds":120}');
CREATE TABLE students (
    user INTEGER PRIMARY KEY,
    day INTEGER NOT NULL,        -- Of their latest try at the puzzle.
    answers TEXT NOT NULL,       -- JSON
    servers TEXT NOT NULL,       -- JSON: those on whose boards the try counts.
    ranked INTEGER NOT NULL,
    shared_by INTEGER,           -- The interaction that shared the try.
    finished_day INTEGER NOT NULL,
    run INTEGER NOT NULL,        -- Puzzles finished on days in a row, up to finished_day.
    missed TEXT NOT NULL,        -- JSON: the last positions that they got wrong.
    practice_question INTEGER NOT NULL,
    practice_answer TEXT
) STRICT;
INSERT INTO "students" VALUES(1,40179,'["hit","hit","hit","hit","hit"]','[4194304]',1,NULL,40179,1,'["6♥,9♠,2♥,10♦","2♣,8♠,5♥,2♥","3♣,3♥,3♦"]',0,NULL);
INSERT INTO "students" VALUES(2,40179,'["hit"]','[4194304]',1,NULL,0,0,'["6♥,9♠,2♥,10♦"]',0,NULL);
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
    staked INTEGER NOT NULL,
    dealing INTEGER NOT NULL,
    decided_deals INTEGER NOT NULL,
    timer INTEGER NOT NULL,        -- Grows each time that the table's time starts again.
    seconds INTEGER NOT NULL,      -- How long that time is.
    deadline REAL NOT NULL
) STRICT;
INSERT INTO "tables" VALUES(1,4194304,4194305,50,'en-US',8604356315877212292,7,4,'[{"user":3,"bet":50,"joined":false},{"user":1,"bet":0,"joined":true},{"user":4,"bet":50,"joined":true}]','[]',1,0,0,3,120,3471508926.916);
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
INSERT INTO "tallies" VALUES(4194304,1,0,1,0,3,0,0,0);
INSERT INTO "tallies" VALUES(4194304,2,1,1,0,0,0,0,100);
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
INSERT INTO "week_scores" VALUES(4194304,1,'puzzle',5740,2,352751,0);
INSERT INTO "week_scores" VALUES(4194304,1,'week',5740,1,4,0);
INSERT INTO "week_scores" VALUES(4194304,2,'puzzle',5740,0,162919,0);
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
COMMIT;
