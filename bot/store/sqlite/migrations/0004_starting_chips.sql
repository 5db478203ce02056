ALTER TABLE players ADD COLUMN starting_chips_at REAL;  -- When those that /forgetme has held back are due.
