CREATE INDEX log_by_admin ON admin_log (admin);
CREATE INDEX tournaments_by_ender ON tournaments (ended_by) WHERE ended_by > 0;
CREATE INDEX bans_by_user ON bans (user_hash);
