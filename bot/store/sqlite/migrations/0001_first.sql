-- Server 0 stands for direct messages. Times are Unix seconds.

-- One row. Numbers are counted here so that deleting a row never frees its number.
CREATE TABLE house (
    last_round INTEGER NOT NULL,
    last_table INTEGER NOT NULL,
    last_event INTEGER NOT NULL,  -- Orders ledger entries and scores, whatever the clock does.
    forget_key BLOB NOT NULL,
    scrub_due REAL,               -- Set while traces of a forgotten player may be in the file.
    backed_up_at REAL             -- Set in a backup only.
) STRICT;
INSERT INTO house VALUES (0, 0, 0, randomblob(32), NULL, NULL);

CREATE TABLE servers (
    id INTEGER PRIMARY KEY,
    settings TEXT NOT NULL  -- JSON: only what its admins have changed.
) STRICT;

-- The confirmations that have been carried out, by the interaction that asked for each.
CREATE TABLE confirmations (
    id INTEGER PRIMARY KEY,
    until REAL NOT NULL
) STRICT;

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
CREATE INDEX players_by_user ON players (user);
CREATE INDEX streak_board ON players (server, best DESC, best_event) WHERE best > 0;
CREATE INDEX chips_board ON players (server, chips DESC, chips_event) WHERE has_bet;

-- Totals are kept apart from rounds, so that pruning leaves them as they are.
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
CREATE INDEX finished_rounds ON rounds (ended_at) WHERE ended_at IS NOT NULL;
CREATE INDEX open_bets ON rounds (server) WHERE ended_at IS NULL AND bet > 0;

CREATE TABLE seats (
    round INTEGER NOT NULL REFERENCES rounds ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED,
    position INTEGER NOT NULL,
    server INTEGER NOT NULL,
    user INTEGER NOT NULL,
    casino INTEGER NOT NULL,
    PRIMARY KEY (round, position),
    FOREIGN KEY (server, user) REFERENCES players ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED
) STRICT, WITHOUT ROWID;
CREATE INDEX seats_by_player ON seats (server, user, casino, round);

-- A balance is the sum of its entries. Entry 0 carries the sum of those that were pruned.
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
CREATE INDEX ledger_by_age ON ledger (at) WHERE at IS NOT NULL;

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
CREATE INDEX tables_by_deadline ON tables (deadline);

CREATE TABLE forgotten (
    user_hash BLOB PRIMARY KEY,
    until REAL NOT NULL
) STRICT, WITHOUT ROWID;
