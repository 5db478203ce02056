-- A database in format 4. Every release must open it and play on, so it is never edited.
PRAGMA application_id = 1112158769;
PRAGMA user_version = 4;
BEGIN TRANSACTION;
CREATE TABLE "admin_log" (
    id INTEGER NOT NULL,  -- The interaction.
    deed TEXT NOT NULL,
    server INTEGER NOT NULL,
    at REAL NOT NULL,
    admin INTEGER NOT NULL,
    "user" INTEGER,  -- Whom it was about. 0 once they have been forgotten.
    details TEXT NOT NULL,  -- JSON
    PRIMARY KEY (id, deed)
) STRICT, WITHOUT ROWID;
INSERT INTO "admin_log" VALUES(8605443455839109124,'settings',4194304,3471768001.28,1,NULL,'{"timezone":"UTC+02:00","decks":8}');
INSERT INTO "admin_log" VALUES(8605443456384368712,'set_up',4194304,3471768001.41,1,NULL,'{"channel":4194305}');
CREATE TABLE announcements (
    server INTEGER PRIMARY KEY,
    channel INTEGER NOT NULL,
    locale TEXT NOT NULL,
    week INTEGER NOT NULL,     -- The last that was announced, or that ended before they were turned on.
    puzzle INTEGER NOT NULL DEFAULT 0, day INTEGER NOT NULL DEFAULT 0, refusal INTEGER, due_at REAL, pings INTEGER NOT NULL DEFAULT 0, restored INTEGER NOT NULL DEFAULT 0) STRICT;
INSERT INTO "announcements" VALUES(4194304,4194305,'en-US',5740,1,40189,NULL,3472498800.0,1,0);
CREATE TABLE bans (
    server INTEGER NOT NULL,
    user_hash BLOB NOT NULL,
    PRIMARY KEY (server, user_hash)
) STRICT, WITHOUT ROWID;
CREATE TABLE breaks (
    user_hash BLOB PRIMARY KEY,
    until REAL NOT NULL
) STRICT, WITHOUT ROWID;
INSERT INTO "breaks" VALUES(X'4C7A1E9A87ABFA6090F614F7FE6256C6691CDC7993CA8934374D91673A10A988',3473035209.342);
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
    paid INTEGER NOT NULL, feats TEXT NOT NULL DEFAULT '{}', cut_short INTEGER NOT NULL DEFAULT 0,  -- Whether a winner has had their share.
    PRIMARY KEY (server, "user", tournament),
    FOREIGN KEY (server, "user") REFERENCES players ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED
) STRICT, WITHOUT ROWID;
INSERT INTO "entries" VALUES(4194304,2,147,900,1,28,0,0,0,NULL,0,'{"hands":1}',0);
INSERT INTO "entries" VALUES(4194304,3,147,990,1,29,1,0,0,NULL,0,'{}',0);
CREATE TABLE forgotten (
    user_hash BLOB PRIMARY KEY,
    until REAL NOT NULL
) STRICT, WITHOUT ROWID;
INSERT INTO "forgotten" VALUES(X'D54095578579AB3F4680EE686890D06288A63DD0D284FA21973B5C43EEEBCAC4',3472516809.348);
CREATE TABLE forgotten_entries (
    tournament INTEGER NOT NULL,
    user_hash BLOB NOT NULL,
    server INTEGER NOT NULL,
    PRIMARY KEY (tournament, user_hash)
) STRICT, WITHOUT ROWID;
CREATE TABLE forgotten_tries (
    user_hash BLOB NOT NULL,
    day INTEGER NOT NULL,
    until REAL NOT NULL,
    PRIMARY KEY (user_hash, day)
) STRICT, WITHOUT ROWID;
CREATE TABLE house (
    last_round INTEGER NOT NULL,
    last_table INTEGER NOT NULL,
    last_event INTEGER NOT NULL,  -- Orders ledger entries and scores, whatever the clock does.
    forget_key BLOB NOT NULL,
    scrub_due REAL,               -- Set while traces of a forgotten player may be in the file.
    backed_up_at REAL             -- Set in a backup only.
, pruned_at REAL) STRICT;
INSERT INTO "house" VALUES(32,1,162,X'3B3D6EAD5EA8C3D1E7D45A2659D43623CB21922DEA8699A98120C750EEAD48CB',3472516809.348,NULL,1.7987093204996919632e+09);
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
INSERT INTO "ledger" VALUES(4194304,1,7,1000,'start',NULL,3471768001.441);
INSERT INTO "ledger" VALUES(4194304,1,8,-20,'bet',3,3471768001.441);
INSERT INTO "ledger" VALUES(4194304,2,43,1000,'start',NULL,3471768001.824);
INSERT INTO "ledger" VALUES(4194304,2,44,-20,'bet',13,3471768001.824);
INSERT INTO "ledger" VALUES(4194304,2,140,500,'daily',NULL,3471940806.851);
INSERT INTO "ledger" VALUES(4194304,3,64,1000,'start',NULL,3471768001.875);
INSERT INTO "ledger" VALUES(4194304,3,65,-20,'bet',16,3471768001.875);
INSERT INTO "ledger" VALUES(4194304,4,86,1000,'start',NULL,3471768001.936);
INSERT INTO "ledger" VALUES(4194304,4,87,-20,'bet',19,3471768001.936);
CREATE TABLE players (
    user INTEGER NOT NULL,
    server INTEGER NOT NULL,
    name TEXT NOT NULL,
    next_secret BLOB NOT NULL,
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
    dealt_from INTEGER, banned INTEGER NOT NULL DEFAULT 0, week INTEGER NOT NULL DEFAULT 0, week_streak INTEGER NOT NULL DEFAULT 0, week_best INTEGER NOT NULL DEFAULT 0, climb_round INTEGER, climb_place INTEGER, last_bet INTEGER NOT NULL DEFAULT 0, decided_deals INTEGER NOT NULL DEFAULT 0, hands_dealt INTEGER NOT NULL DEFAULT 0, soft_round INTEGER, tips TEXT NOT NULL DEFAULT '', tip_hand INTEGER NOT NULL DEFAULT 0, lost_streak INTEGER NOT NULL DEFAULT 0, last_table_round INTEGER NOT NULL DEFAULT 0, feats TEXT NOT NULL DEFAULT '{}', last_day_played INTEGER NOT NULL DEFAULT 0, badge_news TEXT NOT NULL DEFAULT '[]', break_until REAL NOT NULL DEFAULT 0, crown_until REAL NOT NULL DEFAULT 0, explained_moves TEXT NOT NULL DEFAULT '{}', starting_chips_at REAL, known_weekly_end REAL NOT NULL DEFAULT 0,
    PRIMARY KEY (server, user)
) STRICT, WITHOUT ROWID;
INSERT INTO "players" VALUES(1,4194304,'Ada',X'187072AF2B2B2BF1BCD36A66F5C93F11FA6888027FF1F5BBEF1A11525EC3A98A',32,30,0,1,6,16,980,8,1,0,NULL,0,5741,0,0,NULL,NULL,20,0,12,6,'highscores puzzle table',10,0,31,'{"days":3,"hands":12,"blackjacks":1}',40190,'[{"badge":["days",3],"earned_on":"round 30","told_on":null},{"badge":["blackjacks",1],"earned_on":"round 30","told_on":"round 30"}]',0.0,3472495200.0,'{"hit":1,"stand":1,"double":3,"surrender":3}',NULL,0.0);
INSERT INTO "players" VALUES(2,4194304,'Ben',X'CF247A83443A07220DA8D0261E1FF282A703560C9613038792ABF84DE4C6517A',24,30,0,0,NULL,0,1480,140,1,40184,NULL,0,5741,0,0,NULL,NULL,20,0,4,NULL,'highscores',4,0,31,'{"days":3,"hands":5}',40190,'[{"badge":["days",3],"earned_on":null,"told_on":null}]',0.0,3472495200.0,'{"hit":11,"stand":11,"double":13,"surrender":13,"split":28}',NULL,3472495200.0);
INSERT INTO "players" VALUES(3,4194304,'Cleo',X'4AD8E3BFFA8B3E2FACAB9478C58AB1498C4FC1BDAC1674A29F1BD2819AE13679',25,25,2,2,25,131,980,65,1,0,NULL,0,5741,1,1,NULL,NULL,20,0,4,16,'highscores',4,0,0,'{"days":2,"hands":4}',40184,'[]',0.0,3472495200.0,'{"hit":14,"stand":14,"insure":16,"no_insurance":16,"double":16,"surrender":16,"split":29}',NULL,3472495200.0);
INSERT INTO "players" VALUES(4,4194304,'Dee',X'8677D65CF00249392B23E65B26F571CC5E847AF474C7BC7C77AC3CA01854330D',26,26,2,2,26,135,980,87,1,0,NULL,0,5741,1,1,NULL,NULL,20,0,4,26,'highscores',4,0,0,'{"days":2,"hands":4}',40184,'[]',3473035209.342,3472495200.0,'{"hit":17,"stand":17,"double":19,"surrender":19}',NULL,0.0);
CREATE TABLE practice (
    "user" INTEGER PRIMARY KEY,
    state TEXT NOT NULL  -- JSON: a PracticeState.
) STRICT;
INSERT INTO "practice" VALUES(1,'{"missed":["A♦,A♥,J♦","4♦,A♥,2♠","4♦,6♠,2♥,2♠","7♣,3♠,9♣"],"missed_with":{"A♦,A♥,J♦":"stand","4♦,A♥,2♠":"stand","4♦,6♠,2♥,2♠":"stand","7♣,3♠,9♣":"stand"},"question":0,"progress":{"lessons":[],"answered":0,"run":0,"place":0,"terms_met":[]},"bookmarks":[]}');
INSERT INTO "practice" VALUES(2,'{"missed":["A♦,A♥,J♦","4♦,A♥,2♠","4♦,6♠,2♥,2♠","7♣,3♠,9♣"],"missed_with":{"A♦,A♥,J♦":"stand","4♦,A♥,2♠":"stand","4♦,6♠,2♥,2♠":"stand","7♣,3♠,9♣":"stand"},"question":0,"progress":{"lessons":[],"answered":0,"run":0,"place":0,"terms_met":[]},"bookmarks":[]}');
INSERT INTO "practice" VALUES(3,'{"missed":[],"missed_with":{},"question":0,"progress":{"lessons":[{"topic":[true,["soft",13,1],false],"run":0,"due":null},{"topic":[false,["hard",15,1],false],"run":0,"due":null},{"topic":[true,["pair",1,10],false],"run":0,"due":null},{"topic":[true,["soft",15,2],false],"run":0,"due":null},{"topic":[true,["hard",12,2],true],"run":0,"due":null},{"topic":[true,["hard",10,9],false],"run":0,"due":null}],"answered":0,"run":0,"place":0,"terms_met":[]},"bookmarks":[25,16]}');
INSERT INTO "practice" VALUES(4,'{"missed":["A♦,A♥,J♦","4♦,A♥,2♠","4♦,6♠,2♥,2♠","7♣,3♠,9♣"],"missed_with":{"A♦,A♥,J♦":"stand","4♦,A♥,2♠":"stand","4♦,6♠,2♥,2♠":"stand","7♣,3♠,9♣":"stand"},"question":0,"progress":{"lessons":[],"answered":0,"run":0,"place":0,"terms_met":[]},"bookmarks":[]}');
CREATE TABLE puzzle_scores (
    server INTEGER NOT NULL,
    "user" INTEGER NOT NULL,
    day INTEGER NOT NULL,
    score INTEGER NOT NULL,
    tiebreak INTEGER NOT NULL, answer_event INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (server, "user", day),
    FOREIGN KEY (server, "user") REFERENCES players ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED
) STRICT, WITHOUT ROWID;
INSERT INTO "puzzle_scores" VALUES(4194304,1,40182,1,1736694,37);
INSERT INTO "puzzle_scores" VALUES(4194304,2,40182,1,1736694,56);
INSERT INTO "puzzle_scores" VALUES(4194304,2,40184,1,0,145);
INSERT INTO "puzzle_scores" VALUES(4194304,3,40182,1,1736694,78);
INSERT INTO "puzzle_scores" VALUES(4194304,4,40182,1,1736694,99);
CREATE TABLE puzzle_tries (
    "user" INTEGER NOT NULL,
    day INTEGER NOT NULL,
    answers TEXT NOT NULL,  -- JSON
    ranked INTEGER NOT NULL,
    run INTEGER NOT NULL, answer_event INTEGER NOT NULL DEFAULT 0, shared INTEGER NOT NULL DEFAULT 0,  -- How many puzzles in a row end with this one, once it is finished.
    PRIMARY KEY ("user", day)
) STRICT, WITHOUT ROWID;
INSERT INTO "puzzle_tries" VALUES(1,40182,'["stand","stand","stand","stand","stand"]',1,1,37,0);
INSERT INTO "puzzle_tries" VALUES(2,40182,'["stand","stand","stand","stand","stand"]',1,1,56,0);
INSERT INTO "puzzle_tries" VALUES(2,40184,'["stand"]',1,1,145,0);
INSERT INTO "puzzle_tries" VALUES(3,40182,'["stand","stand","stand","stand","stand"]',1,1,78,0);
INSERT INTO "puzzle_tries" VALUES(4,40182,'["stand","stand","stand","stand","stand"]',1,1,99,0);
CREATE TABLE puzzles (
    day INTEGER PRIMARY KEY,
    questions TEXT NOT NULL  -- JSON: each position's cards, and the value of each move.
) STRICT;
INSERT INTO "puzzles" VALUES(40182,'[{"cards":"A♦,A♥,J♦","values":{"hit":-0.0663098014732047,"stand":-0.538796728851243,"double":-0.5066502498616794,"split":0.18198761677490854,"surrender":-0.5}},{"cards":"8♥,A♦,3♥","values":{"hit":0.15292330853748493,"stand":0.40662711477495356,"double":0.30360860740535944,"surrender":-0.5}},{"cards":"4♦,A♥,2♠","values":{"hit":-0.0019109131411972902,"stand":-0.29087365647203356,"double":-0.07087940567900097,"surrender":-0.5}},{"cards":"4♦,6♠,2♥,2♠","values":{"hit":-0.2528473148996671,"stand":-0.28972362708583876}},{"cards":"7♣,3♠,9♣","values":{"hit":0.1166893650218509,"stand":-0.5442949587797765,"double":0.14577650423886113,"surrender":-0.5}}]');
INSERT INTO "puzzles" VALUES(40184,'[{"cards":"2♥,4♠,J♠,4♣","values":{"hit":-0.46445178796169834,"stand":-0.2079970509000506}},{"cards":"2♠,2♣,7♦","values":{"hit":-0.08882808421734012,"stand":-0.474621441988359,"double":-0.9492428839767246,"split":0.008509367401616813,"surrender":-0.5}},{"cards":"7♠,7♥,9♥","values":{"hit":-0.4379116144107604,"stand":-0.5455281938161796,"double":-0.8940190101652217,"split":-0.572911013854088,"surrender":-0.5}},{"cards":"5♠,4♠,4♥,3♥","values":{"hit":-0.2910954888261479,"stand":-0.2427063332745063}},{"cards":"A♣,5♠,3♦","values":{"hit":0.007133074424193364,"stand":-0.24698495901331619,"double":-0.009099339874899526,"surrender":-0.5}}]');
CREATE TABLE "receipts" (
    id INTEGER NOT NULL,  -- The interaction.
    purpose TEXT NOT NULL,
    outcome INTEGER NOT NULL,
    until REAL NOT NULL,
    PRIMARY KEY (id, purpose)
) STRICT, WITHOUT ROWID;
INSERT INTO "receipts" VALUES(8605443455839109124,'settings',0,3471854401.28);
INSERT INTO "receipts" VALUES(8605443456355008573,'lobby',0,3471854401.41);
INSERT INTO "receipts" VALUES(8605443456384368712,'set_up',0,3471854401.41);
INSERT INTO "receipts" VALUES(8605443456447283293,'deal',0,3471854401.425);
INSERT INTO "receipts" VALUES(8605443456485032032,'deal',0,3471854401.434);
INSERT INTO "receipts" VALUES(8605443456514392163,'deal',0,3471854401.441);
INSERT INTO "receipts" VALUES(8605443456543752294,'deal',0,3471854401.448);
INSERT INTO "receipts" VALUES(8605443456568918121,'deal',0,3471854401.454);
INSERT INTO "receipts" VALUES(8605443456594083948,'deal',0,3471854401.46);
INSERT INTO "receipts" VALUES(8605443456619249775,'deal',0,3471854401.466);
INSERT INTO "receipts" VALUES(8605443456644415602,'deal',0,3471854401.472);
INSERT INTO "receipts" VALUES(8605443456669581429,'deal',0,3471854401.478);
INSERT INTO "receipts" VALUES(8605443456694747256,'deal',0,3471854401.484);
INSERT INTO "receipts" VALUES(8605443458070478982,'deal',0,3471854401.812);
INSERT INTO "receipts" VALUES(8605443458095644809,'deal',0,3471854401.818);
INSERT INTO "receipts" VALUES(8605443458120810636,'deal',0,3471854401.824);
INSERT INTO "receipts" VALUES(8605443458280194202,'deal',0,3471854401.862);
INSERT INTO "receipts" VALUES(8605443458309554333,'deal',0,3471854401.869);
INSERT INTO "receipts" VALUES(8605443458334720160,'deal',0,3471854401.875);
INSERT INTO "receipts" VALUES(8605443458519269551,'deal',0,3471854401.919);
INSERT INTO "receipts" VALUES(8605443458557018290,'deal',0,3471854401.928);
INSERT INTO "receipts" VALUES(8605443458590572725,'deal',0,3471854401.936);
INSERT INTO "receipts" VALUES(8605443458804482243,'deal',0,3471854401.987);
INSERT INTO "receipts" VALUES(8605443458833842374,'deal',0,3471854401.994);
INSERT INTO "receipts" VALUES(8605443458859008201,'deal',0,3471854402.0);
INSERT INTO "receipts" VALUES(8606168254714478810,'deal',0,3472027206.798);
INSERT INTO "receipts" VALUES(8606168254777393373,'deal',0,3472027206.813);
INSERT INTO "receipts" VALUES(8606168254815142112,'deal',0,3472027206.822);
INSERT INTO "receipts" VALUES(8606168254857085155,'deal',0,3472027206.832);
INSERT INTO "receipts" VALUES(8606168254894833894,'deal',0,3472027206.841);
INSERT INTO "receipts" VALUES(8606168254936776937,'daily',500,3472027206.851);
INSERT INTO "receipts" VALUES(8608221795683664123,'open_table',0,3472516809.118);
INSERT INTO "receipts" VALUES(8608221795696247037,'join',0,3472516809.121);
INSERT INTO "receipts" VALUES(8608221795717218558,'deal_at_table',0,3472516809.126);
INSERT INTO "receipts" VALUES(8608221795746578688,'deal_at_table',0,3472516809.133);
INSERT INTO "receipts" VALUES(8608221795767550209,'deal',0,3472516809.138);
INSERT INTO "receipts" VALUES(8608221796644159757,'confirmation',8608221796648354063,3472516809.348);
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
, tournament INTEGER, final_score TEXT, idle_moves TEXT) STRICT;
INSERT INTO "rounds" VALUES(1,4194304,NULL,0,'{"decks":1,"hit_soft_17":false,"naturals":false,"natural_pays":[1,1],"double":false,"max_hands":1,"surrender":false,"insurance":false}',1,X'A387E423BC16940A713903B7D117F9CDB0D29475CCF554761812E41B05F24A13','','[0]','[["stand",null]]','{"dealer":"7♣ 5♦ 4♠ 2♠","seats":[{"hands":[["3♣ J♠",0,"lower",0,false]],"insurance":[0,0]}]}',3471768001.43,NULL,NULL,NULL);
INSERT INTO "rounds" VALUES(2,4194304,NULL,0,'{"decks":1,"hit_soft_17":false,"naturals":false,"natural_pays":[1,1],"double":false,"max_hands":1,"surrender":false,"insurance":false}',1,X'FDDAFE6C8BAF6677064E001280EA5FB46EF6EAF6CC18BDBA6AFC6CCCD471607E','','[0]','[["stand",null]]','{"dealer":"Q♥ A♣","seats":[{"hands":[["K♠ J♦",0,"lower",0,false]],"insurance":[0,0]}]}',3471768001.438,NULL,NULL,NULL);
INSERT INTO "rounds" VALUES(3,4194304,NULL,1,'{"decks":8,"hit_soft_17":false,"naturals":true,"natural_pays":[3,2],"double":true,"max_hands":4,"surrender":true,"insurance":true}',1,X'DE56B1CC1CBCD4DBFF1C483393567DFDF72A472777C509D01CF057F902666816','','[20]','[["stand",980]]','{"dealer":"9♦ 4♣ 4♦","seats":[{"hands":[["6♥ J♠",20,"lower",0,false]],"insurance":[0,0]}]}',3471768001.445,NULL,NULL,NULL);
INSERT INTO "rounds" VALUES(4,4194304,NULL,0,'{"decks":1,"hit_soft_17":false,"naturals":false,"natural_pays":[1,1],"double":false,"max_hands":1,"surrender":false,"insurance":false}',1,X'FAB94B2D0A4594813FE5B78222DF3D4E745FF18E761B4B54598D127450D61588','','[0]','[["stand",null]]','{"dealer":"9♠ K♣","seats":[{"hands":[["8♠ 4♣",0,"lower",0,false]],"insurance":[0,0]}]}',3471768001.451,NULL,NULL,NULL);
INSERT INTO "rounds" VALUES(5,4194304,NULL,0,'{"decks":1,"hit_soft_17":false,"naturals":false,"natural_pays":[1,1],"double":false,"max_hands":1,"surrender":false,"insurance":false}',1,X'93F6354CC1DC42E8D13ECD6CF36AA34C85ADA6CC6E590669244B72F454F891D7','','[0]','[["stand",null]]','{"dealer":"10♥ 9♦","seats":[{"hands":[["2♠ 8♥",0,"lower",0,false]],"insurance":[0,0]}]}',3471768001.457,NULL,NULL,NULL);
INSERT INTO "rounds" VALUES(6,4194304,NULL,0,'{"decks":1,"hit_soft_17":false,"naturals":false,"natural_pays":[1,1],"double":false,"max_hands":1,"surrender":false,"insurance":false}',1,X'35E7DFC31E08B9B803C847ECA46326740CB18502206E34D3497F56A5EA306C3D','','[0]','[["stand",null]]','{"dealer":"10♥ 4♦ 2♦ Q♠","seats":[{"hands":[["3♠ A♦",0,"dealer_bust",0,false]],"insurance":[0,0]}]}',3471768001.463,NULL,NULL,NULL);
INSERT INTO "rounds" VALUES(7,4194304,NULL,0,'{"decks":1,"hit_soft_17":false,"naturals":false,"natural_pays":[1,1],"double":false,"max_hands":1,"surrender":false,"insurance":false}',1,X'5D9FCC42D45266F1CE2CD2FDE6B9F0F359D9A5F29A7680669C95D6DAF8C2A801','','[0]','[["stand",null]]','{"dealer":"A♥ 2♦ 2♥ 7♦ 6♥","seats":[{"hands":[["8♥ 8♦",0,"lower",0,false]],"insurance":[0,0]}]}',3471768001.469,NULL,NULL,NULL);
INSERT INTO "rounds" VALUES(8,4194304,NULL,0,'{"decks":1,"hit_soft_17":false,"naturals":false,"natural_pays":[1,1],"double":false,"max_hands":1,"surrender":false,"insurance":false}',1,X'3725D0297FBDD1BD193DAD985E2E117FE7CD0D5795700902268E375B756713AA','','[0]','[["stand",null]]','{"dealer":"Q♠ 8♠","seats":[{"hands":[["2♠ 6♦",0,"lower",0,false]],"insurance":[0,0]}]}',3471768001.475,NULL,NULL,NULL);
INSERT INTO "rounds" VALUES(9,4194304,NULL,0,'{"decks":1,"hit_soft_17":false,"naturals":false,"natural_pays":[1,1],"double":false,"max_hands":1,"surrender":false,"insurance":false}',1,X'1BBE5DAC10CBD9B71D36FD65CA837D095F31BFF9A4293756614F2C1D02609332','','[0]','[["stand",null]]','{"dealer":"4♥ 3♦ 8♥ A♣ 5♥","seats":[{"hands":[["9♥ 10♥",0,"lower",0,false]],"insurance":[0,0]}]}',3471768001.481,NULL,NULL,NULL);
INSERT INTO "rounds" VALUES(10,4194304,NULL,0,'{"decks":1,"hit_soft_17":false,"naturals":false,"natural_pays":[1,1],"double":false,"max_hands":1,"surrender":false,"insurance":false}',1,X'6CA568FD5AACD1C56E6C2B2DB8DD3D39F17E36612A06E7F2696873B271E78DBC','','[0]','[["stand",null]]','{"dealer":"5♥ 10♠ 7♦","seats":[{"hands":[["J♦ Q♠",0,"dealer_bust",0,false]],"insurance":[0,0]}]}',3471768001.487,NULL,NULL,NULL);
INSERT INTO "rounds" VALUES(11,4194304,NULL,0,'{"decks":1,"hit_soft_17":false,"naturals":false,"natural_pays":[1,1],"double":false,"max_hands":1,"surrender":false,"insurance":false}',1,X'564798ED58AE6BCB98C7A06A83CC784C51D4E67302D1DFED75472F33C3EAEC0F','','[0]','[["stand",null]]','{"dealer":"9♠ 7♣ 5♣","seats":[{"hands":[["2♠ 10♦",0,"lower",0,false]],"insurance":[0,0]}]}',3471768001.815,NULL,NULL,NULL);
INSERT INTO "rounds" VALUES(12,4194304,NULL,0,'{"decks":1,"hit_soft_17":false,"naturals":false,"natural_pays":[1,1],"double":false,"max_hands":1,"surrender":false,"insurance":false}',1,X'EDDFD177B72BA32EDE1D10A3781A5CC376643AA3770C23234A4374466394C353','','[0]','[["stand",null]]','{"dealer":"A♦ K♥","seats":[{"hands":[["6♣ 7♠",0,"lower",0,false]],"insurance":[0,0]}]}',3471768001.821,NULL,NULL,NULL);
INSERT INTO "rounds" VALUES(13,4194304,NULL,1,'{"decks":8,"hit_soft_17":false,"naturals":true,"natural_pays":[3,2],"double":true,"max_hands":4,"surrender":true,"insurance":true}',1,X'A59E990DE0EFC7A2E4D1F5BC6910B0D0BBC9183A8F7BB9D237598729F2806F0C','','[20]','[["stand",980]]','{"dealer":"6♣ A♠","seats":[{"hands":[["8♥ 3♠",20,"lower",0,false]],"insurance":[0,0]}]}',3471768001.827,NULL,NULL,NULL);
INSERT INTO "rounds" VALUES(14,4194304,NULL,0,'{"decks":1,"hit_soft_17":false,"naturals":false,"natural_pays":[1,1],"double":false,"max_hands":1,"surrender":false,"insurance":false}',1,X'4414DA360E362DFB559C3A9914487B0815D30D255DB4DF0BABFE50D13904E403','','[0]','[["stand",null]]','{"dealer":"A♦ Q♦","seats":[{"hands":[["9♠ 6♦",0,"lower",0,false]],"insurance":[0,0]}]}',3471768001.866,NULL,NULL,NULL);
INSERT INTO "rounds" VALUES(15,4194304,NULL,0,'{"decks":1,"hit_soft_17":false,"naturals":false,"natural_pays":[1,1],"double":false,"max_hands":1,"surrender":false,"insurance":false}',1,X'980F76A5A4DC82DF0CD281F3BC37EE17A720226BB471C79FBEFFCFBE4ABB66BD','','[0]','[["stand",null]]','{"dealer":"5♥ 8♠ 2♥ 9♦","seats":[{"hands":[["Q♥ 4♣",0,"dealer_bust",0,false]],"insurance":[0,0]}]}',3471768001.872,NULL,NULL,NULL);
INSERT INTO "rounds" VALUES(16,4194304,NULL,1,'{"decks":8,"hit_soft_17":false,"naturals":true,"natural_pays":[3,2],"double":true,"max_hands":4,"surrender":true,"insurance":true}',1,X'C7A1047CA266486EACC796733780F7FE1464B97CB38C3B0B97C53B455D57D495','','[20]','[["no_insurance",980],["stand",980]]','{"dealer":"A♣ 7♠","seats":[{"hands":[["2♥ A♥",20,"lower",0,false]],"insurance":[0,0]}]}',3471768001.882,NULL,NULL,NULL);
INSERT INTO "rounds" VALUES(17,4194304,NULL,0,'{"decks":1,"hit_soft_17":false,"naturals":false,"natural_pays":[1,1],"double":false,"max_hands":1,"surrender":false,"insurance":false}',1,X'BC093563AD251D93193FC0EC758CD3C9E39A95FFE2868874FF54F4702C5E8334','','[0]','[["stand",null]]','{"dealer":"10♠ 7♠","seats":[{"hands":[["3♥ K♠",0,"lower",0,false]],"insurance":[0,0]}]}',3471768001.924,NULL,NULL,NULL);
INSERT INTO "rounds" VALUES(18,4194304,NULL,0,'{"decks":1,"hit_soft_17":false,"naturals":false,"natural_pays":[1,1],"double":false,"max_hands":1,"surrender":false,"insurance":false}',1,X'7BBE376834830F0018A3FA60C8788AFE5EDDA164C9896F73361F643D1968C4D9','','[0]','[["stand",null]]','{"dealer":"8♠ 6♣ K♥","seats":[{"hands":[["J♣ 4♣",0,"dealer_bust",0,false]],"insurance":[0,0]}]}',3471768001.932,NULL,NULL,NULL);
INSERT INTO "rounds" VALUES(19,4194304,NULL,1,'{"decks":8,"hit_soft_17":false,"naturals":true,"natural_pays":[3,2],"double":true,"max_hands":4,"surrender":true,"insurance":true}',1,X'1210F8FF8E76D0C0D616AC99A773534E0CAC07DD863118CB2AA811ABD1049505','','[20]','[["stand",980]]','{"dealer":"9♣ Q♦","seats":[{"hands":[["8♠ Q♠",20,"lower",0,false]],"insurance":[0,0]}]}',3471768001.941,NULL,NULL,NULL);
INSERT INTO "rounds" VALUES(23,4194304,NULL,0,'{"decks":1,"hit_soft_17":false,"naturals":false,"natural_pays":[1,1],"double":false,"max_hands":1,"surrender":false,"insurance":false}',1,X'E4521A6095255F05370929C736F6C43716E2DFBE02159ED158C9B9FA745A3048','','[0]','[["stand",null]]','{"dealer":"K♦ 4♦ 4♥","seats":[{"hands":[["5♠ 2♠",0,"lower",0,false]],"insurance":[0,0]}]}',3471940806.807,NULL,NULL,NULL);
INSERT INTO "rounds" VALUES(24,4194304,NULL,0,'{"decks":1,"hit_soft_17":false,"naturals":false,"natural_pays":[1,1],"double":false,"max_hands":1,"surrender":false,"insurance":false}',1,X'49F9F50A3D81894CD2400AA657A6AA8507F81D643F17B53E831CD9C127FB119A','','[0]','[["stand",null]]','{"dealer":"6♦ A♠","seats":[{"hands":[["7♦ 10♥",0,"draw",0,false]],"insurance":[0,0]}]}',3471940806.818,NULL,NULL,NULL);
INSERT INTO "rounds" VALUES(25,4194304,NULL,0,'{"decks":1,"hit_soft_17":false,"naturals":false,"natural_pays":[1,1],"double":false,"max_hands":1,"surrender":false,"insurance":false}',1,X'25867A68D0AF7012AAB4ECB0073586FB7224A6C8C5D06AF85418DD061DC45B88','','[0]','[["stand",null]]','{"dealer":"5♦ 6♠ 8♣","seats":[{"hands":[["Q♠ 10♣",0,"higher",0,false]],"insurance":[0,0]}]}',3471940806.827,NULL,NULL,NULL);
INSERT INTO "rounds" VALUES(26,4194304,NULL,0,'{"decks":1,"hit_soft_17":false,"naturals":false,"natural_pays":[1,1],"double":false,"max_hands":1,"surrender":false,"insurance":false}',1,X'E2E7CBF782EA75BC0695EE16152AF608003FC69992AE4A7AC5662503E5CE3B1B','','[0]','[["stand",null]]','{"dealer":"7♣ J♥","seats":[{"hands":[["9♦ A♠",0,"higher",0,false]],"insurance":[0,0]}]}',3471940806.836,NULL,NULL,NULL);
INSERT INTO "rounds" VALUES(28,4194304,NULL,1,'{"decks":8,"hit_soft_17":false,"naturals":true,"natural_pays":[3,2],"double":true,"max_hands":4,"surrender":true,"insurance":true}',1,X'C29915AD856A415ED4706824FBA9284F8A888506D9A0D3D3B9C1DB703C2D2583','','[100]','[["stand",900]]','{"dealer":"2♣ K♥ 2♦ 4♦","seats":[{"hands":[["7♥ 7♠",100,"lower",0,false]],"insurance":[0,0]}]}',3472430409.105,147,NULL,NULL);
INSERT INTO "rounds" VALUES(29,4194304,NULL,1,'{"decks":8,"hit_soft_17":false,"naturals":true,"natural_pays":[3,2],"double":true,"max_hands":4,"surrender":true,"insurance":true}',1,X'7B307FE369A217536022207752563622E021601AD0AB3B90558B3B90F1ABA621','','[10]','[]',NULL,NULL,147,NULL,NULL);
INSERT INTO "rounds" VALUES(30,4194304,1,0,'{"decks":1,"hit_soft_17":false,"naturals":false,"natural_pays":[1,1],"double":false,"max_hands":1,"surrender":false,"insurance":false}',1,X'9BEC0B29CA2E55D7F507F868B8657684FABED6C65E52908B29EC5FC06FEB8E80','','[0,0]','[["stand",null]]','{"dealer":"8♦ Q♣","seats":[{"hands":[["A♣ Q♦",0,"higher",0,false]],"insurance":[0,0]},{"hands":[["6♣ 9♣",0,"lower",0,false]],"insurance":[0,0]}]}',3472430409.129,NULL,NULL,NULL);
INSERT INTO "rounds" VALUES(31,4194304,1,0,'{"decks":1,"hit_soft_17":false,"naturals":false,"natural_pays":[1,1],"double":false,"max_hands":1,"surrender":false,"insurance":false}',1,X'817C73B08381B5059C1C6214496EE217DDE29456BB4161714AC32C823AC5FC2E','','[0,0]','[]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "rounds" VALUES(32,4194304,NULL,0,'{"decks":1,"hit_soft_17":false,"naturals":false,"natural_pays":[1,1],"double":false,"max_hands":1,"surrender":false,"insurance":false}',1,X'9B7C1473018232152C82C015A3F44CCB6202B69D71ECD315426818C6E2A3F925','','[0]','[]',NULL,NULL,NULL,NULL,NULL);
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
INSERT INTO "seats" VALUES(4,0,4194304,1,0);
INSERT INTO "seats" VALUES(5,0,4194304,1,0);
INSERT INTO "seats" VALUES(6,0,4194304,1,0);
INSERT INTO "seats" VALUES(7,0,4194304,1,0);
INSERT INTO "seats" VALUES(8,0,4194304,1,0);
INSERT INTO "seats" VALUES(9,0,4194304,1,0);
INSERT INTO "seats" VALUES(10,0,4194304,1,0);
INSERT INTO "seats" VALUES(23,0,4194304,1,0);
INSERT INTO "seats" VALUES(30,0,4194304,1,0);
INSERT INTO "seats" VALUES(31,0,4194304,1,0);
INSERT INTO "seats" VALUES(32,0,4194304,1,0);
INSERT INTO "seats" VALUES(3,0,4194304,1,1);
INSERT INTO "seats" VALUES(11,0,4194304,2,0);
INSERT INTO "seats" VALUES(12,0,4194304,2,0);
INSERT INTO "seats" VALUES(24,0,4194304,2,0);
INSERT INTO "seats" VALUES(30,1,4194304,2,0);
INSERT INTO "seats" VALUES(31,1,4194304,2,0);
INSERT INTO "seats" VALUES(13,0,4194304,2,1);
INSERT INTO "seats" VALUES(28,0,4194304,2,1);
INSERT INTO "seats" VALUES(14,0,4194304,3,0);
INSERT INTO "seats" VALUES(15,0,4194304,3,0);
INSERT INTO "seats" VALUES(25,0,4194304,3,0);
INSERT INTO "seats" VALUES(16,0,4194304,3,1);
INSERT INTO "seats" VALUES(29,0,4194304,3,1);
INSERT INTO "seats" VALUES(17,0,4194304,4,0);
INSERT INTO "seats" VALUES(18,0,4194304,4,0);
INSERT INTO "seats" VALUES(26,0,4194304,4,0);
INSERT INTO "seats" VALUES(19,0,4194304,4,1);
CREATE TABLE servers (
    id INTEGER PRIMARY KEY,
    settings TEXT NOT NULL  -- JSON: only what its admins have changed.
, earliest_day INTEGER NOT NULL DEFAULT 0, moderator_role INTEGER, settled_week INTEGER NOT NULL DEFAULT 0, posts_on INTEGER NOT NULL DEFAULT 0, played_day INTEGER, weekly_ends_at REAL NOT NULL DEFAULT 0) STRICT;
INSERT INTO "servers" VALUES(4194304,'{"timezone":"UTC+02:00","decks":8}',40182,NULL,5740,1,40190,3472495200.0);
CREATE TABLE "tables" (
    id INTEGER PRIMARY KEY,
    server INTEGER NOT NULL,
    channel INTEGER NOT NULL UNIQUE,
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
, guests TEXT NOT NULL DEFAULT '[]') STRICT;
INSERT INTO "tables" VALUES(1,4194304,4194305,'en-US',8608221795696247036,31,5,'[{"user":1,"bet":0,"joined":true},{"user":2,"bet":0,"joined":true}]','[]',0,0,5,30,3472430439.133,'[{"user":1,"bet":0,"points":1},{"user":2,"bet":0,"points":0}]');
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
INSERT INTO "tallies" VALUES(4194304,1,0,3,0,8,1,0,0);
INSERT INTO "tallies" VALUES(4194304,1,1,0,0,1,0,0,-20);
INSERT INTO "tallies" VALUES(4194304,2,0,0,1,3,0,0,0);
INSERT INTO "tallies" VALUES(4194304,2,1,0,0,1,0,0,-20);
INSERT INTO "tallies" VALUES(4194304,3,0,2,0,1,0,0,0);
INSERT INTO "tallies" VALUES(4194304,3,1,0,0,1,0,0,-20);
INSERT INTO "tallies" VALUES(4194304,4,0,2,0,1,0,0,0);
INSERT INTO "tallies" VALUES(4194304,4,1,0,0,1,0,0,-20);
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
, weekly INTEGER NOT NULL DEFAULT 0, week INTEGER, refusal INTEGER, refused_at REAL, pruned INTEGER NOT NULL DEFAULT 0) STRICT;
INSERT INTO "tournaments" VALUES(147,4194304,4194305,'en-US','{"decks":8,"hit_soft_17":false,"naturals":true,"natural_pays":[3,2],"double":true,"max_hands":4,"surrender":true,"insurance":true}',10,1000,NULL,3472495200.0,3472495200.0,'open',NULL,NULL,8608221795553640690,3,1,NULL,NULL,NULL,0);
CREATE TABLE week_scores (
    server INTEGER NOT NULL,
    user INTEGER NOT NULL,
    board TEXT NOT NULL,
    week INTEGER NOT NULL,
    score INTEGER NOT NULL,
    tiebreak INTEGER NOT NULL,
    banned INTEGER NOT NULL, answer_event INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (server, user, board, week),
    FOREIGN KEY (server, user) REFERENCES players ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED
) STRICT, WITHOUT ROWID;
INSERT INTO "week_scores" VALUES(4194304,1,'puzzle',5740,1,1736694,0,37);
INSERT INTO "week_scores" VALUES(4194304,1,'week',5740,1,17,0,0);
INSERT INTO "week_scores" VALUES(4194304,2,'puzzle',5740,1,1736694,0,56);
INSERT INTO "week_scores" VALUES(4194304,2,'puzzle',5741,1,0,0,145);
INSERT INTO "week_scores" VALUES(4194304,3,'puzzle',5740,1,1736694,0,78);
INSERT INTO "week_scores" VALUES(4194304,3,'week',5740,1,62,0,0);
INSERT INTO "week_scores" VALUES(4194304,3,'week',5741,1,132,0,0);
INSERT INTO "week_scores" VALUES(4194304,4,'puzzle',5740,1,1736694,0,99);
INSERT INTO "week_scores" VALUES(4194304,4,'week',5740,1,84,0,0);
INSERT INTO "week_scores" VALUES(4194304,4,'week',5741,1,136,0,0);
CREATE TABLE week_winners (
    server INTEGER NOT NULL,
    "user" INTEGER NOT NULL,
    week INTEGER NOT NULL,
    place INTEGER NOT NULL,
    score INTEGER NOT NULL,
    PRIMARY KEY (server, "user", week),
    FOREIGN KEY (server, "user") REFERENCES players ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED
) STRICT, WITHOUT ROWID;
INSERT INTO "week_winners" VALUES(4194304,1,5740,2,1);
INSERT INTO "week_winners" VALUES(4194304,3,5740,3,1);
INSERT INTO "week_winners" VALUES(4194304,4,5740,4,1);
CREATE TABLE weekly_tournaments (
    server INTEGER PRIMARY KEY,
    channel INTEGER,  -- NULL once an admin has stopped it.
    locale TEXT NOT NULL,
    started_week INTEGER NOT NULL,  -- The last week in which one started.
    skipped_week INTEGER NOT NULL,  -- The last week that went without one.
    refusal INTEGER,  -- Discord's code, if it refused the last opening post.
    due_at REAL  -- When to look whether one should start.
, restored INTEGER NOT NULL DEFAULT 0) STRICT;
INSERT INTO "weekly_tournaments" VALUES(4194304,4194305,'en-US',5741,0,NULL,3473013600.0,0);
CREATE INDEX players_by_user ON players (user);
CREATE INDEX seats_by_player ON seats (server, user, casino, round);
CREATE INDEX ledger_by_age ON ledger (at) WHERE at IS NOT NULL;
CREATE INDEX streak_board ON players (server, best DESC, best_event, "user", banned)
    WHERE best > 0 AND NOT banned;
CREATE INDEX chips_board ON players (server, chips DESC, chips_event, "user", has_bet, banned)
    WHERE has_bet AND NOT banned;
CREATE INDEX week_scores_by_age ON week_scores (week);
CREATE INDEX tables_by_server ON tables (server);
CREATE INDEX finished_rounds ON rounds (ended_at) WHERE ended_at IS NOT NULL;
CREATE INDEX banned_players ON players (server) WHERE banned;
CREATE INDEX winners_by_week ON week_winners (week, server);
CREATE INDEX puzzle_scores_by_day ON puzzle_scores (day, server);
CREATE INDEX entries_by_tournament ON entries (tournament, place);
CREATE INDEX uncounted_entries ON entries (tournament) WHERE feats != '{}';
CREATE INDEX log_by_server ON admin_log (server, id);
CREATE INDEX log_by_user ON admin_log ("user") WHERE "user" > 0;
CREATE INDEX log_by_age ON admin_log (at);
CREATE INDEX log_by_admin ON admin_log (admin);
CREATE INDEX tournaments_by_ender ON tournaments (ended_by) WHERE ended_by > 0;
CREATE INDEX bans_by_user ON bans (user_hash);
CREATE INDEX week_board ON week_scores (server, board, week, score DESC, tiebreak, answer_event, "user", banned)
    WHERE score > 0 AND NOT banned;
CREATE INDEX tournaments_by_server ON tournaments (server, ends_at, id);
CREATE INDEX unfinished_tournaments ON tournaments (server) WHERE due_at IS NOT NULL;
COMMIT;
