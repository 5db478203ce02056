-- PostgreSQL starts at format 2. The tables are SQLite's, whose migrations explain each column.

CREATE TABLE blackjack_format (version INTEGER NOT NULL);
INSERT INTO blackjack_format VALUES (0);

-- SQLite counts these in `house`. Here that row would make every process wait for the others.
CREATE SEQUENCE last_round MINVALUE 0;
CREATE SEQUENCE last_table MINVALUE 0;
CREATE SEQUENCE last_event MINVALUE 0;
SELECT setval('last_round', 0), setval('last_table', 0), setval('last_event', 0);

CREATE TABLE house (
    forget_key BYTEA NOT NULL,
    scrub_due DOUBLE PRECISION,
    pruned_at DOUBLE PRECISION
);
INSERT INTO house (forget_key) VALUES (sha256(uuid_send(gen_random_uuid()) || uuid_send(gen_random_uuid())));

CREATE TABLE servers (
    id BIGINT PRIMARY KEY,
    settings TEXT NOT NULL
);

CREATE TABLE receipts (
    id BIGINT PRIMARY KEY,
    until DOUBLE PRECISION NOT NULL,
    outcome BIGINT NOT NULL DEFAULT 0
);

CREATE TABLE players (
    "user" BIGINT NOT NULL,
    server BIGINT NOT NULL,
    name TEXT NOT NULL,
    next_secret BYTEA NOT NULL,
    last_command BIGINT NOT NULL,
    latest_round BIGINT,
    last_finished BIGINT,
    streak BIGINT NOT NULL,
    best BIGINT NOT NULL,
    best_round BIGINT,
    best_event BIGINT NOT NULL,
    chips BIGINT CHECK (chips >= 0),
    chips_event BIGINT NOT NULL,
    has_bet BOOLEAN NOT NULL,
    daily_day BIGINT NOT NULL,
    daily_command BIGINT NOT NULL,
    dealt_from BIGINT,
    banned BOOLEAN NOT NULL DEFAULT FALSE,
    week BIGINT NOT NULL DEFAULT 0,
    week_streak BIGINT NOT NULL DEFAULT 0,
    week_best BIGINT NOT NULL DEFAULT 0,
    climb_round BIGINT,
    climb_place BIGINT,
    last_bet BIGINT NOT NULL DEFAULT 0,
    decided_deals BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (server, "user")
);
CREATE INDEX players_by_user ON players ("user");
CREATE INDEX streak_board ON players (server, best DESC, best_event, "user", banned)
    WHERE best > 0 AND NOT banned;
CREATE INDEX chips_board ON players (server, chips DESC, chips_event, "user", has_bet, banned)
    WHERE has_bet AND NOT banned;

CREATE TABLE tallies (
    server BIGINT NOT NULL,
    "user" BIGINT NOT NULL,
    casino BOOLEAN NOT NULL,
    wins BIGINT NOT NULL,
    draws BIGINT NOT NULL,
    losses BIGINT NOT NULL,
    blackjacks BIGINT NOT NULL,
    busts BIGINT NOT NULL,
    net BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (server, "user", casino),
    FOREIGN KEY (server, "user") REFERENCES players ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED
);

CREATE TABLE rounds (
    id BIGINT PRIMARY KEY,
    server BIGINT NOT NULL,
    table_id BIGINT,
    casino BOOLEAN NOT NULL,
    rules TEXT NOT NULL,
    hints BOOLEAN NOT NULL,
    secret BYTEA NOT NULL,
    cut TEXT NOT NULL,
    bets TEXT NOT NULL,
    moves TEXT NOT NULL,
    result TEXT,
    ended_at DOUBLE PRECISION
);
CREATE INDEX finished_rounds ON rounds (ended_at) WHERE ended_at IS NOT NULL;

CREATE TABLE seats (
    round BIGINT NOT NULL REFERENCES rounds ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED,
    position BIGINT NOT NULL,
    server BIGINT NOT NULL,
    "user" BIGINT NOT NULL,
    casino BOOLEAN NOT NULL,
    PRIMARY KEY (round, position),
    FOREIGN KEY (server, "user") REFERENCES players ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED
);
CREATE INDEX seats_by_player ON seats (server, "user", casino, round);

CREATE TABLE ledger (
    server BIGINT NOT NULL,
    "user" BIGINT NOT NULL,
    event BIGINT NOT NULL,
    amount BIGINT NOT NULL,
    reason TEXT NOT NULL,
    round BIGINT,
    at DOUBLE PRECISION,
    PRIMARY KEY (server, "user", event),
    FOREIGN KEY (server, "user") REFERENCES players ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED
);
CREATE INDEX ledger_by_age ON ledger (at) WHERE at IS NOT NULL;

CREATE TABLE tables (
    id BIGINT PRIMARY KEY,
    server BIGINT NOT NULL,
    channel BIGINT NOT NULL UNIQUE,
    bet BIGINT NOT NULL,
    locale TEXT NOT NULL,
    message BIGINT,
    round BIGINT,
    version BIGINT NOT NULL,
    seats TEXT NOT NULL,
    notes TEXT NOT NULL,
    staked BOOLEAN NOT NULL,
    dealing BOOLEAN NOT NULL,
    decided_deals BIGINT NOT NULL,
    timer BIGINT NOT NULL,
    seconds BIGINT NOT NULL,
    deadline DOUBLE PRECISION NOT NULL
);
CREATE INDEX tables_by_server ON tables (server);

CREATE TABLE forgotten (
    user_hash BYTEA PRIMARY KEY,
    until DOUBLE PRECISION NOT NULL
);

CREATE TABLE week_scores (
    server BIGINT NOT NULL,
    "user" BIGINT NOT NULL,
    board TEXT NOT NULL,
    week BIGINT NOT NULL,
    score BIGINT NOT NULL,
    tiebreak BIGINT NOT NULL,
    banned BOOLEAN NOT NULL,
    PRIMARY KEY (server, "user", board, week),
    FOREIGN KEY (server, "user") REFERENCES players ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED
);
CREATE INDEX week_board ON week_scores (server, board, week, score DESC, tiebreak, "user", banned)
    WHERE score > 0 AND NOT banned;
CREATE INDEX week_scores_by_age ON week_scores (week);

CREATE TABLE puzzles (
    day BIGINT PRIMARY KEY,
    questions TEXT NOT NULL
);

CREATE TABLE students (
    "user" BIGINT PRIMARY KEY,
    day BIGINT NOT NULL,
    answers TEXT NOT NULL,
    servers TEXT NOT NULL,
    ranked BOOLEAN NOT NULL,
    shared_by BIGINT,
    finished_day BIGINT NOT NULL,
    run BIGINT NOT NULL,
    missed TEXT NOT NULL,
    practice_question BIGINT NOT NULL,
    practice_answer TEXT
);

CREATE TABLE bans (
    server BIGINT NOT NULL,
    user_hash BYTEA NOT NULL,
    PRIMARY KEY (server, user_hash)
);

CREATE TABLE announcements (
    server BIGINT PRIMARY KEY,
    channel BIGINT NOT NULL,
    locale TEXT NOT NULL,
    week BIGINT NOT NULL,
    tried_at DOUBLE PRECISION NOT NULL
);

CREATE TABLE resets (
    id BIGINT PRIMARY KEY,
    server BIGINT NOT NULL,
    board TEXT NOT NULL,
    first_user BIGINT NOT NULL,
    last_user BIGINT NOT NULL
);

CREATE TABLE chip_resets (
    server BIGINT NOT NULL,
    user_hash BYTEA NOT NULL,
    until DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (server, user_hash)
);
