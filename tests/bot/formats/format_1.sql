-- A database in format 1. Every release must open it and play on, so it is never edited.
PRAGMA application_id = 1112158769;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE confirmations (
    id INTEGER PRIMARY KEY,
    until REAL NOT NULL
) STRICT;
INSERT INTO "confirmations" VALUES(1000000000,1798086400.0);
CREATE TABLE forgotten (
    user_hash BLOB PRIMARY KEY,
    until REAL NOT NULL
) STRICT, WITHOUT ROWID;
INSERT INTO "forgotten" VALUES(X'585AF5C4888324B40B641BB7CD19C3ADE4E966247BB4F26F62B0D70EED98D013',1798086400.0);
CREATE TABLE house (
    last_round INTEGER NOT NULL,
    last_table INTEGER NOT NULL,
    last_event INTEGER NOT NULL,  -- Orders ledger entries and scores, whatever the clock does.
    forget_key BLOB NOT NULL,
    scrub_due REAL,               -- Set while traces of a forgotten player may be in the file.
    backed_up_at REAL             -- Set in a backup only.
) STRICT;
INSERT INTO "house" VALUES(5,1,9,X'D210CCFE927CE117EFFDC00DA17FDB5A4CDB4DC34BBD749E87D20680A7C04AA0',NULL,NULL);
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
INSERT INTO "ledger" VALUES(4194304,1,8,1000,'start',NULL,1798000000.0);
INSERT INTO "ledger" VALUES(4194304,1,9,-50,'bet',5,1798000000.0);
INSERT INTO "ledger" VALUES(4194304,2,1,1000,'start',NULL,1798000000.0);
INSERT INTO "ledger" VALUES(4194304,2,2,250,'daily',NULL,1798000000.0);
INSERT INTO "ledger" VALUES(4194304,2,4,-100,'bet',3,1798000000.0);
INSERT INTO "ledger" VALUES(4194304,2,5,-100,'split',3,1798000000.0);
INSERT INTO "ledger" VALUES(4194304,3,6,1000,'start',NULL,1798000000.0);
INSERT INTO "ledger" VALUES(4194304,3,7,-50,'bet',5,1798000000.0);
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
    daily_command INTEGER NOT NULL,
    PRIMARY KEY (server, user)
) STRICT, WITHOUT ROWID;
INSERT INTO "players" VALUES(1,4194304,'Ada',X'A5C748861BB0C5685BF0C1473602D8695EB06F1A2343B60FF2C932EFB6A6AD62',7,2,1,1,1,1,3,950,9,1,0,0);
INSERT INTO "players" VALUES(2,4194304,'Ben',X'3C146C1B579DE7D4D36941736BBFE2C42F4885979B20BEB2013906D5A93EBD1B',10,3,NULL,0,0,NULL,0,1050,5,1,20810,2);
INSERT INTO "players" VALUES(3,4194304,'Cleo',X'CD1F818CD2852414502B88D3B907D70F5D06482EFACA4D2B84FB24980608DD94',0,NULL,NULL,0,0,NULL,0,950,7,1,0,0);
INSERT INTO "players" VALUES(4,4194304,'Player 4',X'B5B172589EF62FA96B9CF487211A36926A21381595E42B76ED561F5DF4DAECBB',12,4,4,0,0,NULL,0,NULL,0,0,0,0);
CREATE TABLE rounds (
    id INTEGER PRIMARY KEY,
    server INTEGER NOT NULL,
    table_id INTEGER,        -- NULL for a solo round.
    rules TEXT NOT NULL,     -- JSON
    hints INTEGER NOT NULL,
    secret BLOB NOT NULL,
    cut TEXT NOT NULL,
    bet INTEGER NOT NULL,    -- Each seat's. 0 in the classic game.
    seats INTEGER NOT NULL,
    moves TEXT NOT NULL,     -- JSON: [[move, chips to spare or null], ...]
    result TEXT,             -- JSON: cards, outcomes and payouts. NULL while the round is open.
    ended_at REAL
) STRICT;
INSERT INTO "rounds" VALUES(1,4194304,NULL,'{"decks":1,"hit_soft_17":false,"naturals":false,"natural_pays":[1,1],"double":false,"max_hands":1,"surrender":false,"insurance":false}',1,X'6AEA95AA3DA3F959878C29C4CECE3B5918DE2671A6013021190156AB68F4B3E3','',0,1,'[["stand",null]]','{"dealer":"10♥ 9♣","seats":[{"hands":[["J♥ 10♠",0,"higher",0]],"insurance":[0,0]}]}',1798000000.0);
INSERT INTO "rounds" VALUES(2,4194304,NULL,'{"decks":1,"hit_soft_17":false,"naturals":false,"natural_pays":[1,1],"double":false,"max_hands":1,"surrender":false,"insurance":false}',1,X'540310777E0B0928932B8313BB63135ACE76712B01DDB788C20DA6467575A673','',0,1,'[["hit",null]]',NULL,NULL);
INSERT INTO "rounds" VALUES(3,4194304,NULL,'{"decks":6,"hit_soft_17":true,"naturals":true,"natural_pays":[3,2],"double":true,"max_hands":4,"surrender":true,"insurance":true}',1,X'6F988326339281E8E0DD9A36CD4560F5F3132F1057015B29922F39E8B7F9B543','',100,1,'[["split",1150]]',NULL,NULL);
INSERT INTO "rounds" VALUES(4,4194304,NULL,'{"decks":1,"hit_soft_17":false,"naturals":false,"natural_pays":[1,1],"double":false,"max_hands":1,"surrender":false,"insurance":false}',1,X'8EC61668C635E8D8D118AFC5C8E0B9618BFE82844B0A73227FF958AF46EC7601','№ lucky',0,1,'[["stand",null]]','{"dealer":"K♠ 10♥","seats":[{"hands":[["10♣ K♥",0,"draw",0]],"insurance":[0,0]}]}',1798000000.0);
INSERT INTO "rounds" VALUES(5,4194304,1,'{"decks":6,"hit_soft_17":true,"naturals":true,"natural_pays":[3,2],"double":true,"max_hands":4,"surrender":true,"insurance":true}',1,X'F14A28066A6156043B9E799A7468AA47EAD640D3FB2DE84996365C47E31A491B','',50,2,'[["stand",950]]',NULL,NULL);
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
INSERT INTO "seats" VALUES(5,1,4194304,1,1);
INSERT INTO "seats" VALUES(3,0,4194304,2,1);
INSERT INTO "seats" VALUES(5,0,4194304,3,1);
INSERT INTO "seats" VALUES(4,0,4194304,4,0);
CREATE TABLE servers (
    id INTEGER PRIMARY KEY,
    settings TEXT NOT NULL  -- JSON: only what its admins have changed.
) STRICT;
INSERT INTO "servers" VALUES(4194304,'{"daily_chips":250,"hit_soft_17":true}');
CREATE TABLE tables (
    id INTEGER PRIMARY KEY,
    server INTEGER NOT NULL,
    channel INTEGER NOT NULL UNIQUE,
    bet INTEGER NOT NULL,
    deadline REAL NOT NULL,    -- Of the turn, or of the lobby.
    message INTEGER,
    round INTEGER,
    version INTEGER NOT NULL,
    sitters TEXT NOT NULL,     -- JSON: the users who are in for the next round.
    absent TEXT NOT NULL       -- JSON: the users who left the open round.
) STRICT;
INSERT INTO "tables" VALUES(1,4194304,4194305,50,1798000030.0,777,5,4,'[]','[]');
CREATE TABLE tallies (
    server INTEGER NOT NULL,
    user INTEGER NOT NULL,
    casino INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    draws INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    blackjacks INTEGER NOT NULL,
    busts INTEGER NOT NULL,
    PRIMARY KEY (server, user, casino),
    FOREIGN KEY (server, user) REFERENCES players ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED
) STRICT, WITHOUT ROWID;
INSERT INTO "tallies" VALUES(4194304,1,0,1,0,0,0,0);
INSERT INTO "tallies" VALUES(4194304,4,0,0,1,0,0,0);
CREATE INDEX players_by_user ON players (user);
CREATE INDEX streak_board ON players (server, best DESC, best_event) WHERE best > 0;
CREATE INDEX chips_board ON players (server, chips DESC, chips_event) WHERE has_bet;
CREATE INDEX finished_rounds ON rounds (ended_at) WHERE ended_at IS NOT NULL;
CREATE INDEX open_bets ON rounds (server) WHERE ended_at IS NULL AND bet > 0;
CREATE INDEX seats_by_player ON seats (server, user, casino, round);
CREATE INDEX ledger_by_age ON ledger (at) WHERE at IS NOT NULL;
CREATE INDEX tables_by_deadline ON tables (deadline);
COMMIT;
