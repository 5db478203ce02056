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
INSERT INTO "admin_log" VALUES(8605443476340867076,'settings',4194304,3471768006.168,1,NULL,'{"timezone":"UTC+02:00","decks":8}');
INSERT INTO "admin_log" VALUES(8605443481126567995,'set_up',4194304,3471768007.309,1,NULL,'{"channel":4194305}');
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
INSERT INTO "breaks" VALUES(X'3D1BDEA9470252D34AF080CA5B83D25499F3D166EA3C88ABF76922F17AFA8F65',3473035233.65);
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
INSERT INTO "entries" VALUES(4194304,2,145,900,1,28,0,0,0,NULL,0,'{"hands":1}',0);
INSERT INTO "entries" VALUES(4194304,3,145,990,1,29,1,0,0,NULL,0,'{}',0);
CREATE TABLE forgotten (
    user_hash BLOB PRIMARY KEY,
    until REAL NOT NULL
) STRICT, WITHOUT ROWID;
INSERT INTO "forgotten" VALUES(X'F1E2E2948B9CF27D96EABFA7CAF709C293C78EE938B084DE77559567A1287922',3472516833.713);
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
INSERT INTO "house" VALUES(31,1,159,X'DB4B49AB158D61E77684F4E60A95E9367D925C5F18BFB28D1BC7728D3D3DC4E0',3472516833.713,NULL,1.79870774309547305108e+09);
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
INSERT INTO "ledger" VALUES(4194304,1,9,1000,'start',NULL,3471768007.527);
INSERT INTO "ledger" VALUES(4194304,1,10,-20,'bet',3,3471768007.527);
INSERT INTO "ledger" VALUES(4194304,1,12,40,'payout',3,3471768007.552);
INSERT INTO "ledger" VALUES(4194304,2,46,1000,'start',NULL,3471768009.863);
INSERT INTO "ledger" VALUES(4194304,2,47,-20,'bet',13,3471768009.863);
INSERT INTO "ledger" VALUES(4194304,2,138,500,'daily',NULL,3471940822.472);
INSERT INTO "ledger" VALUES(4194304,3,67,1000,'start',NULL,3471768010.471);
INSERT INTO "ledger" VALUES(4194304,3,68,-20,'bet',16,3471768010.471);
INSERT INTO "ledger" VALUES(4194304,4,88,1000,'start',NULL,3471768011.084);
INSERT INTO "ledger" VALUES(4194304,4,89,-20,'bet',19,3471768011.084);
INSERT INTO "ledger" VALUES(4194304,4,90,50,'payout',19,3471768011.084);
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
INSERT INTO "players" VALUES(1,4194304,'Ada',X'6DC9D2AF201DCA181379AD4D7AF57BC935366057DBEA85334DEEB93CD62139C7',23,30,1,1,1,4,1020,12,1,0,NULL,0,5741,1,1,NULL,NULL,20,0,11,NULL,'highscores puzzle table',10,0,31,'{"days":3,"hands":12}',40190,'[{"badge":["days",3],"earned_on":"round 30","told_on":null}]',0.0,3472495200.0,'{"hit":1,"stand":1,"double":3,"surrender":3}',NULL,0.0);
INSERT INTO "players" VALUES(2,4194304,'Ben',X'C7511C1E4B6BD7EE9A1C6B3F5C897C4F074BB8D0FBA11A42FB88C725B4C46028',24,30,0,1,11,41,1480,138,1,40184,NULL,0,5741,0,0,NULL,NULL,20,0,4,11,'highscores',4,0,31,'{"days":3,"hands":5,"blackjacks":1}',40190,'[{"badge":["days",3],"earned_on":null,"told_on":null},{"badge":["blackjacks",1],"earned_on":"round 30","told_on":"round 30"}]',0.0,3472495200.0,'{"hit":11,"stand":11,"double":13,"surrender":13}',NULL,3472495200.0);
INSERT INTO "players" VALUES(3,4194304,'Cleo',X'7DE24C5FD6B71C0EB8FA59C53350816037EDA8622BC606FFA3A27B2008A288AC',25,25,2,2,25,129,980,68,1,0,NULL,0,5741,1,1,NULL,NULL,20,0,4,NULL,'highscores',4,0,0,'{"days":2,"hands":4}',40184,'[]',0.0,3472495200.0,'{"hit":14,"stand":14,"double":16,"surrender":16}',NULL,3472495200.0);
INSERT INTO "players" VALUES(4,4194304,'Dee',X'37CABE9A64E187D6336CD3B2565D7A8D54727DEF80EC5870C831FF6E76BB925B',26,26,0,1,18,85,1030,90,1,0,NULL,0,5741,0,0,NULL,NULL,20,0,4,17,'highscores',4,1,0,'{"days":2,"hands":4,"blackjacks":1}',40184,'[]',3473035233.65,3472495200.0,'{"hit":17,"stand":17}',NULL,0.0);
CREATE TABLE practice (
    "user" INTEGER PRIMARY KEY,
    state TEXT NOT NULL  -- JSON: a PracticeState.
) STRICT;
INSERT INTO "practice" VALUES(1,'{"missed":["A♦,A♥,J♦","4♦,A♥,2♠","4♦,6♠,2♥,2♠","7♣,3♠,9♣"],"missed_with":{"A♦,A♥,J♦":"stand","4♦,A♥,2♠":"stand","4♦,6♠,2♥,2♠":"stand","7♣,3♠,9♣":"stand"},"question":0,"progress":{"lessons":[],"answered":0,"run":0,"place":0,"terms_met":[]},"bookmarks":[]}');
INSERT INTO "practice" VALUES(2,'{"missed":["A♦,A♥,J♦","4♦,A♥,2♠","4♦,6♠,2♥,2♠","7♣,3♠,9♣"],"missed_with":{"A♦,A♥,J♦":"stand","4♦,A♥,2♠":"stand","4♦,6♠,2♥,2♠":"stand","7♣,3♠,9♣":"stand"},"question":0,"progress":{"lessons":[],"answered":0,"run":0,"place":0,"terms_met":[]},"bookmarks":[]}');
INSERT INTO "practice" VALUES(3,'{"missed":[],"missed_with":{},"question":0,"progress":{"lessons":[{"topic":[false,["hard",11,10],false],"run":0,"due":null},{"topic":[true,["pair",1,10],false],"run":0,"due":null},{"topic":[true,["soft",15,2],false],"run":0,"due":null},{"topic":[true,["hard",12,2],true],"run":0,"due":null},{"topic":[true,["hard",10,9],false],"run":0,"due":null}],"answered":0,"run":0,"place":0,"terms_met":[]},"bookmarks":[25,16]}');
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
INSERT INTO "puzzle_scores" VALUES(4194304,1,40182,1,1736694,38);
INSERT INTO "puzzle_scores" VALUES(4194304,2,40182,1,1736694,59);
INSERT INTO "puzzle_scores" VALUES(4194304,2,40184,1,0,143);
INSERT INTO "puzzle_scores" VALUES(4194304,3,40182,1,1736694,80);
INSERT INTO "puzzle_scores" VALUES(4194304,4,40182,1,1736694,101);
CREATE TABLE puzzle_tries (
    "user" INTEGER NOT NULL,
    day INTEGER NOT NULL,
    answers TEXT NOT NULL,  -- JSON
    ranked INTEGER NOT NULL,
    run INTEGER NOT NULL, answer_event INTEGER NOT NULL DEFAULT 0, shared INTEGER NOT NULL DEFAULT 0,  -- How many puzzles in a row end with this one, once it is finished.
    PRIMARY KEY ("user", day)
) STRICT, WITHOUT ROWID;
INSERT INTO "puzzle_tries" VALUES(1,40182,'["stand","stand","stand","stand","stand"]',1,1,38,0);
INSERT INTO "puzzle_tries" VALUES(2,40182,'["stand","stand","stand","stand","stand"]',1,1,59,0);
INSERT INTO "puzzle_tries" VALUES(2,40184,'["stand"]',1,1,143,0);
INSERT INTO "puzzle_tries" VALUES(3,40182,'["stand","stand","stand","stand","stand"]',1,1,80,0);
INSERT INTO "puzzle_tries" VALUES(4,40182,'["stand","stand","stand","stand","stand"]',1,1,101,0);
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
INSERT INTO "receipts" VALUES(8605443476340867076,'settings',0,3471854406.168);
INSERT INTO "receipts" VALUES(8605443480962990131,'lobby',0,3471854407.309);
INSERT INTO "receipts" VALUES(8605443481126567995,'set_up',0,3471854407.309);
INSERT INTO "receipts" VALUES(8605443481445335119,'deal',0,3471854407.385);
INSERT INTO "receipts" VALUES(8605443481864765536,'deal',0,3471854407.485);
INSERT INTO "receipts" VALUES(8605443482040926307,'deal',0,3471854407.527);
INSERT INTO "receipts" VALUES(8605443482254835814,'deal',0,3471854407.578);
INSERT INTO "receipts" VALUES(8605443482464551017,'deal',0,3471854407.628);
INSERT INTO "receipts" VALUES(8605443482795901036,'deal',0,3471854407.707);
INSERT INTO "receipts" VALUES(8605443483114668143,'deal',0,3471854407.783);
INSERT INTO "receipts" VALUES(8605443483378909298,'deal',0,3471854407.846);
INSERT INTO "receipts" VALUES(8605443483714453621,'deal',0,3471854407.926);
INSERT INTO "receipts" VALUES(8605443483953528952,'deal',0,3471854407.983);
INSERT INTO "receipts" VALUES(8605443491247423622,'deal',0,3471854409.722);
INSERT INTO "receipts" VALUES(8605443491511664777,'deal',0,3471854409.785);
INSERT INTO "receipts" VALUES(8605443491838820492,'deal',0,3471854409.863);
INSERT INTO "receipts" VALUES(8605443493747228826,'deal',0,3471854410.318);
INSERT INTO "receipts" VALUES(8605443494086967453,'deal',0,3471854410.399);
INSERT INTO "receipts" VALUES(8605443494388957344,'deal',0,3471854410.471);
INSERT INTO "receipts" VALUES(8605443496322531502,'deal',0,3471854410.932);
INSERT INTO "receipts" VALUES(8605443496637104305,'deal',0,3471854411.007);
INSERT INTO "receipts" VALUES(8605443496960065716,'deal',0,3471854411.084);
INSERT INTO "receipts" VALUES(8605443498696507585,'deal',0,3471854411.498);
INSERT INTO "receipts" VALUES(8605443499044634820,'deal',0,3471854411.581);
INSERT INTO "receipts" VALUES(8605443499350819015,'deal',0,3471854411.654);
INSERT INTO "receipts" VALUES(8606168319273205975,'deal',0,3472027222.19);
INSERT INTO "receipts" VALUES(8606168319621333210,'deal',0,3472027222.273);
INSERT INTO "receipts" VALUES(8606168319801688285,'deal',0,3472027222.316);
INSERT INTO "receipts" VALUES(8606168320070123744,'deal',0,3472027222.38);
INSERT INTO "receipts" VALUES(8606168320242090211,'deal',0,3472027222.421);
INSERT INTO "receipts" VALUES(8606168320455999718,'daily',500,3472027222.472);
INSERT INTO "receipts" VALUES(8608221892458840312,'open_table',0,3472516832.191);
INSERT INTO "receipts" VALUES(8608221892622418170,'join',0,3472516832.23);
INSERT INTO "receipts" VALUES(8608221892714692859,'deal_at_table',0,3472516832.252);
INSERT INTO "receipts" VALUES(8608221893012488445,'deal_at_table',0,3472516832.323);
INSERT INTO "receipts" VALUES(8608221898788045064,'confirmation',8608221898842571018,3472516833.713);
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
INSERT INTO "rounds" VALUES(1,4194304,NULL,0,'{"decks":1,"hit_soft_17":false,"naturals":false,"natural_pays":[1,1],"double":false,"max_hands":1,"surrender":false,"insurance":false}',1,X'390DEB69B55D8F9E98C55234CA27FBE531AFE01C68BC923AE173A3D6AE130567','','[0]','[["stand",null]]','{"dealer":"7♣ 8♥ 8♦","seats":[{"hands":[["J♦ 4♣",0,"dealer_bust",0,false]],"insurance":[0,0]}]}',3471768007.451,NULL,NULL,NULL);
INSERT INTO "rounds" VALUES(2,4194304,NULL,0,'{"decks":1,"hit_soft_17":false,"naturals":false,"natural_pays":[1,1],"double":false,"max_hands":1,"surrender":false,"insurance":false}',1,X'2020B37021414E8DE047C30EE8EA4309973713CC48F2D3EF8D52E669A6874304','','[0]','[["stand",null]]','{"dealer":"Q♦ K♣","seats":[{"hands":[["7♥ 8♠",0,"lower",0,false]],"insurance":[0,0]}]}',3471768007.508,NULL,NULL,NULL);
INSERT INTO "rounds" VALUES(3,4194304,NULL,1,'{"decks":8,"hit_soft_17":false,"naturals":true,"natural_pays":[3,2],"double":true,"max_hands":4,"surrender":true,"insurance":true}',1,X'A10B7CEBDD9EFB4C96B98BAC560C483903637EA245EF3401325B574DDF339066','','[20]','[["stand",980]]','{"dealer":"K♦ 6♦ K♥","seats":[{"hands":[["10♠ 3♥",20,"dealer_bust",40,false]],"insurance":[0,0]}]}',3471768007.552,NULL,NULL,NULL);
INSERT INTO "rounds" VALUES(4,4194304,NULL,0,'{"decks":1,"hit_soft_17":false,"naturals":false,"natural_pays":[1,1],"double":false,"max_hands":1,"surrender":false,"insurance":false}',1,X'55B332FC7BC5C68156BF2F3FDEF15E2089E6D2706AE56E8A3F10842C1D419405','','[0]','[["stand",null]]','{"dealer":"2♠ A♦ 7♣","seats":[{"hands":[["10♦ 8♣",0,"lower",0,false]],"insurance":[0,0]}]}',3471768007.6,NULL,NULL,NULL);
INSERT INTO "rounds" VALUES(5,4194304,NULL,0,'{"decks":1,"hit_soft_17":false,"naturals":false,"natural_pays":[1,1],"double":false,"max_hands":1,"surrender":false,"insurance":false}',1,X'D72CF51D52763CBEE461392D2145462F0CDB1628A2607AF7F3CCA932DBE9CE43','','[0]','[["stand",null]]','{"dealer":"K♥ 2♥ 2♦ 4♠","seats":[{"hands":[["4♥ Q♥",0,"lower",0,false]],"insurance":[0,0]}]}',3471768007.664,NULL,NULL,NULL);
INSERT INTO "rounds" VALUES(6,4194304,NULL,0,'{"decks":1,"hit_soft_17":false,"naturals":false,"natural_pays":[1,1],"double":false,"max_hands":1,"surrender":false,"insurance":false}',1,X'C916E32028870CEAD38D1A5C252C60F78512BE7083D8FB8A293EEB58DFBF216E','','[0]','[["stand",null]]','{"dealer":"7♠ 2♦ 5♥ A♦ 8♣","seats":[{"hands":[["9♠ 10♠",0,"dealer_bust",0,false]],"insurance":[0,0]}]}',3471768007.741,NULL,NULL,NULL);
INSERT INTO "rounds" VALUES(7,4194304,NULL,0,'{"decks":1,"hit_soft_17":false,"naturals":false,"natural_pays":[1,1],"double":false,"max_hands":1,"surrender":false,"insurance":false}',1,X'8B87FB32CF63E050A63BFFD70C0893F4A8DE52E5A4ECDDDE6EC6ABC3CCB0BA65','','[0]','[["stand",null]]','{"dealer":"9♦ K♣","seats":[{"hands":[["10♣ 3♥",0,"lower",0,false]],"insurance":[0,0]}]}',3471768007.809,NULL,NULL,NULL);
INSERT INTO "rounds" VALUES(8,4194304,NULL,0,'{"decks":1,"hit_soft_17":false,"naturals":false,"natural_pays":[1,1],"double":false,"max_hands":1,"surrender":false,"insurance":false}',1,X'30A32B5BF7D6B0659E57FB0577563415AF449F35FBF74EC92B0DAE96F3D64350','','[0]','[["stand",null]]','{"dealer":"2♣ 9♣ A♠ 5♣","seats":[{"hands":[["J♦ 7♦",0,"draw",0,false]],"insurance":[0,0]}]}',3471768007.87,NULL,NULL,NULL);
INSERT INTO "rounds" VALUES(9,4194304,NULL,0,'{"decks":1,"hit_soft_17":false,"naturals":false,"natural_pays":[1,1],"double":false,"max_hands":1,"surrender":false,"insurance":false}',1,X'991C77B25EC739CA23A30E435780F1967DF091B12AAE2281B3EC3D7E565A2D08','','[0]','[["stand",null]]','{"dealer":"3♥ 8♥ 2♥ Q♠","seats":[{"hands":[["8♣ 8♦",0,"dealer_bust",0,false]],"insurance":[0,0]}]}',3471768007.944,NULL,NULL,NULL);
INSERT INTO "rounds" VALUES(10,4194304,NULL,0,'{"decks":1,"hit_soft_17":false,"naturals":false,"natural_pays":[1,1],"double":false,"max_hands":1,"surrender":false,"insurance":false}',1,X'1157AEF41B29B01E5A45C461D740BE7B75E37BB6431F829E535F4A789E03FB10','','[0]','[["stand",null]]','{"dealer":"5♦ 7♥ A♥ 8♦","seats":[{"hands":[["10♠ 3♥",0,"lower",0,false]],"insurance":[0,0]}]}',3471768008.02,NULL,NULL,NULL);
INSERT INTO "rounds" VALUES(11,4194304,NULL,0,'{"decks":1,"hit_soft_17":false,"naturals":false,"natural_pays":[1,1],"double":false,"max_hands":1,"surrender":false,"insurance":false}',1,X'30EFA22E2D85EC396634337C337E7877C07BE382C842CD148310BACC53B8FEA4','','[0]','[["stand",null]]','{"dealer":"A♣ 4♣ A♠ J♣ 9♥","seats":[{"hands":[["A♦ 7♣",0,"dealer_bust",0,false]],"insurance":[0,0]}]}',3471768009.754,NULL,NULL,NULL);
INSERT INTO "rounds" VALUES(12,4194304,NULL,0,'{"decks":1,"hit_soft_17":false,"naturals":false,"natural_pays":[1,1],"double":false,"max_hands":1,"surrender":false,"insurance":false}',1,X'E3E35EE8F283CE2D3056313AC0E4C150C0550F7AF69BFC278D1CE7712FA03400','','[0]','[["stand",null]]','{"dealer":"A♠ 6♠","seats":[{"hands":[["7♣ 4♣",0,"lower",0,false]],"insurance":[0,0]}]}',3471768009.837,NULL,NULL,NULL);
INSERT INTO "rounds" VALUES(13,4194304,NULL,1,'{"decks":8,"hit_soft_17":false,"naturals":true,"natural_pays":[3,2],"double":true,"max_hands":4,"surrender":true,"insurance":true}',1,X'29A698E6486FDE7358C2A7A29EC634668011054E0FDC05703FEF9408BA783BB0','','[20]','[["stand",980]]','{"dealer":"6♥ 3♣ A♦","seats":[{"hands":[["9♣ 10♣",20,"lower",0,false]],"insurance":[0,0]}]}',3471768009.91,NULL,NULL,NULL);
INSERT INTO "rounds" VALUES(14,4194304,NULL,0,'{"decks":1,"hit_soft_17":false,"naturals":false,"natural_pays":[1,1],"double":false,"max_hands":1,"surrender":false,"insurance":false}',1,X'A9E4BA3C19594B5C88EB26B202303801009EC0A32CA6322CEB95CAEA6C049316','','[0]','[["stand",null]]','{"dealer":"10♥ 6♠ 2♥","seats":[{"hands":[["4♦ 7♣",0,"lower",0,false]],"insurance":[0,0]}]}',3471768010.352,NULL,NULL,NULL);
INSERT INTO "rounds" VALUES(15,4194304,NULL,0,'{"decks":1,"hit_soft_17":false,"naturals":false,"natural_pays":[1,1],"double":false,"max_hands":1,"surrender":false,"insurance":false}',1,X'70FC9C9D5AA3A09C848EA2F54C97125F84101E6B0CDC8A436A1D99B8FE26EEF3','','[0]','[["stand",null]]','{"dealer":"8♠ 4♦ Q♥","seats":[{"hands":[["K♠ 8♥",0,"dealer_bust",0,false]],"insurance":[0,0]}]}',3471768010.424,NULL,NULL,NULL);
INSERT INTO "rounds" VALUES(16,4194304,NULL,1,'{"decks":8,"hit_soft_17":false,"naturals":true,"natural_pays":[3,2],"double":true,"max_hands":4,"surrender":true,"insurance":true}',1,X'FF5E7E3237613F9C4EA2E8E43C4E0ED674482960279020A04C2A83A9B9802470','','[20]','[["stand",980]]','{"dealer":"4♠ 9♦ 4♥","seats":[{"hands":[["2♦ Q♦",20,"lower",0,false]],"insurance":[0,0]}]}',3471768010.516,NULL,NULL,NULL);
INSERT INTO "rounds" VALUES(17,4194304,NULL,0,'{"decks":1,"hit_soft_17":false,"naturals":false,"natural_pays":[1,1],"double":false,"max_hands":1,"surrender":false,"insurance":false}',1,X'569550EFE25A62887E9E8AAC8D1289623088B2724014177BE43307D6875CF458','','[0]','[["stand",null]]','{"dealer":"4♣ 9♣ 2♣ 2♥","seats":[{"hands":[["5♦ A♠",0,"lower",0,false]],"insurance":[0,0]}]}',3471768010.969,NULL,NULL,NULL);
INSERT INTO "rounds" VALUES(18,4194304,NULL,0,'{"decks":1,"hit_soft_17":false,"naturals":false,"natural_pays":[1,1],"double":false,"max_hands":1,"surrender":false,"insurance":false}',1,X'8DD6FF4160308632A8CF6785A413BF7808A139CCF4A2ED10031E44F77DDFED1A','','[0]','[["stand",null]]','{"dealer":"3♣ 7♣ 7♥","seats":[{"hands":[["9♠ 10♠",0,"higher",0,false]],"insurance":[0,0]}]}',3471768011.051,NULL,NULL,NULL);
INSERT INTO "rounds" VALUES(19,4194304,NULL,1,'{"decks":8,"hit_soft_17":false,"naturals":true,"natural_pays":[3,2],"double":true,"max_hands":4,"surrender":true,"insurance":true}',1,X'D43EE2D18B09BFC9167D67683B317F36C9D54ABAAFF9E4D3C4F2102EEA562F72','','[20]','[]','{"dealer":"8♠ 2♦","seats":[{"hands":[["10♥ A♣",20,"blackjack",50,false]],"insurance":[0,0]}]}',3471768011.084,NULL,NULL,NULL);
INSERT INTO "rounds" VALUES(23,4194304,NULL,0,'{"decks":1,"hit_soft_17":false,"naturals":false,"natural_pays":[1,1],"double":false,"max_hands":1,"surrender":false,"insurance":false}',1,X'B573568E9A992A480EBF6C0D872F4C229DEDAAF3B54B087519E8F25CB2DC6385','','[0]','[["stand",null]]','{"dealer":"A♥ 5♥ 10♦ 8♣","seats":[{"hands":[["6♥ Q♥",0,"dealer_bust",0,false]],"insurance":[0,0]}]}',3471940822.231,NULL,NULL,NULL);
INSERT INTO "rounds" VALUES(24,4194304,NULL,0,'{"decks":1,"hit_soft_17":false,"naturals":false,"natural_pays":[1,1],"double":false,"max_hands":1,"surrender":false,"insurance":false}',1,X'ECE3D1963384BCEB1BA060621D3F14406A950A63E0384481BD70EF22DA8FEDD6','','[0]','[["stand",null]]','{"dealer":"K♥ 3♥ 5♣","seats":[{"hands":[["K♣ 2♠",0,"lower",0,false]],"insurance":[0,0]}]}',3471940822.298,NULL,NULL,NULL);
INSERT INTO "rounds" VALUES(25,4194304,NULL,0,'{"decks":1,"hit_soft_17":false,"naturals":false,"natural_pays":[1,1],"double":false,"max_hands":1,"surrender":false,"insurance":false}',1,X'A239818437356E6FB119F54C116401FCE314D72A414C9956D614BAB39D37973A','','[0]','[["stand",null]]','{"dealer":"4♦ K♦ 4♠","seats":[{"hands":[["9♥ 10♦",0,"higher",0,false]],"insurance":[0,0]}]}',3471940822.346,NULL,NULL,NULL);
INSERT INTO "rounds" VALUES(26,4194304,NULL,0,'{"decks":1,"hit_soft_17":false,"naturals":false,"natural_pays":[1,1],"double":false,"max_hands":1,"surrender":false,"insurance":false}',1,X'3BD3F2741FE52619E03EEB8CA966E71D6403E1788006874CC495BC72CD6A597D','','[0]','[["stand",null]]','{"dealer":"J♠ 7♣","seats":[{"hands":[["4♠ 3♦",0,"lower",0,false]],"insurance":[0,0]}]}',3471940822.402,NULL,NULL,NULL);
INSERT INTO "rounds" VALUES(28,4194304,NULL,1,'{"decks":8,"hit_soft_17":false,"naturals":true,"natural_pays":[3,2],"double":true,"max_hands":4,"surrender":true,"insurance":true}',1,X'98BCD8E8459255963D61C7DDE6E96EA73BEFB8EB83D54A491DA3324408BC5C5C','','[100]','[["stand",900]]','{"dealer":"K♠ 7♦","seats":[{"hands":[["5♥ 8♠",100,"lower",0,false]],"insurance":[0,0]}]}',3472430432.055,145,NULL,NULL);
INSERT INTO "rounds" VALUES(29,4194304,NULL,1,'{"decks":8,"hit_soft_17":false,"naturals":true,"natural_pays":[3,2],"double":true,"max_hands":4,"surrender":true,"insurance":true}',1,X'B215A7472B02E22F98B7534DCF9C57C24776619FE52C59A9048C9FA3F1D014B2','','[10]','[]',NULL,NULL,145,NULL,NULL);
INSERT INTO "rounds" VALUES(30,4194304,1,0,'{"decks":1,"hit_soft_17":false,"naturals":false,"natural_pays":[1,1],"double":false,"max_hands":1,"surrender":false,"insurance":false}',1,X'DDBF36BCD644A791C7A5BB72FD4B18D494BC1BD0B162F4BB8DBF2FD8D8EDB931','','[0,0]','[["stand",null]]','{"dealer":"5♣ 8♦ 6♦","seats":[{"hands":[["5♦ 2♥",0,"lower",0,false]],"insurance":[0,0]},{"hands":[["10♠ A♦",0,"higher",0,false]],"insurance":[0,0]}]}',3472430432.284,NULL,NULL,NULL);
INSERT INTO "rounds" VALUES(31,4194304,1,0,'{"decks":1,"hit_soft_17":false,"naturals":false,"natural_pays":[1,1],"double":false,"max_hands":1,"surrender":false,"insurance":false}',1,X'613F1E5656F60A4152CB9C012F7005EA89EA80C1B1E59B2C046DAD9F8C629E20','','[0,0]','[]',NULL,NULL,NULL,NULL,NULL);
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
INSERT INTO "tables" VALUES(1,4194304,4194305,'en-US',8608221892622418169,31,5,'[{"user":1,"bet":0,"joined":true},{"user":2,"bet":0,"joined":true}]','[]',0,0,5,30,3472430462.323,'[{"user":1,"bet":0,"points":0},{"user":2,"bet":0,"points":1}]');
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
INSERT INTO "tallies" VALUES(4194304,1,0,4,1,6,0,0,0);
INSERT INTO "tallies" VALUES(4194304,1,1,1,0,0,0,0,20);
INSERT INTO "tallies" VALUES(4194304,2,0,2,0,2,1,0,0);
INSERT INTO "tallies" VALUES(4194304,2,1,0,0,1,0,0,-20);
INSERT INTO "tallies" VALUES(4194304,3,0,2,0,1,0,0,0);
INSERT INTO "tallies" VALUES(4194304,3,1,0,0,1,0,0,-20);
INSERT INTO "tallies" VALUES(4194304,4,0,1,0,2,0,0,0);
INSERT INTO "tallies" VALUES(4194304,4,1,1,0,0,1,0,30);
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
INSERT INTO "tournaments" VALUES(145,4194304,4194305,'en-US','{"decks":8,"hit_soft_17":false,"naturals":true,"natural_pays":[3,2],"double":true,"max_hands":4,"surrender":true,"insurance":true}',10,1000,NULL,3472495200.0,3472495200.0,'open',NULL,NULL,8608221891351544047,3,1,NULL,NULL,NULL,0);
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
INSERT INTO "week_scores" VALUES(4194304,1,'puzzle',5740,1,1736694,0,38);
INSERT INTO "week_scores" VALUES(4194304,1,'week',5740,1,5,0,0);
INSERT INTO "week_scores" VALUES(4194304,1,'week',5741,1,124,0,0);
INSERT INTO "week_scores" VALUES(4194304,2,'puzzle',5740,1,1736694,0,59);
INSERT INTO "week_scores" VALUES(4194304,2,'puzzle',5741,1,0,0,143);
INSERT INTO "week_scores" VALUES(4194304,2,'week',5740,1,42,0,0);
INSERT INTO "week_scores" VALUES(4194304,3,'puzzle',5740,1,1736694,0,80);
INSERT INTO "week_scores" VALUES(4194304,3,'week',5740,1,65,0,0);
INSERT INTO "week_scores" VALUES(4194304,3,'week',5741,1,130,0,0);
INSERT INTO "week_scores" VALUES(4194304,4,'puzzle',5740,1,1736694,0,101);
INSERT INTO "week_scores" VALUES(4194304,4,'week',5740,1,86,0,0);
CREATE TABLE week_winners (
    server INTEGER NOT NULL,
    "user" INTEGER NOT NULL,
    week INTEGER NOT NULL,
    place INTEGER NOT NULL,
    score INTEGER NOT NULL,
    PRIMARY KEY (server, "user", week),
    FOREIGN KEY (server, "user") REFERENCES players ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED
) STRICT, WITHOUT ROWID;
INSERT INTO "week_winners" VALUES(4194304,1,5740,1,1);
INSERT INTO "week_winners" VALUES(4194304,2,5740,2,1);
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
