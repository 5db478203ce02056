ALTER TABLE rounds ADD COLUMN final_score TEXT;  -- JSON: each seat's points, if this round ended a match.
ALTER TABLE tables ADD COLUMN guests TEXT NOT NULL DEFAULT '[]';  -- JSON: [{user, bet, points}, ...]

-- Until now, a bet was kept in its player's seat or, once they had lost that, in their latest note.
UPDATE tables SET guests = (
    SELECT json_group_array(json_object('user', user, 'bet', bet)) FROM (
        SELECT user, bet, max(recency) FROM (
            SELECT json_extract(value, '$.user') AS user, json_extract(value, '$.bet') AS bet, key AS recency
            FROM json_each(tables.notes)
            UNION ALL
            SELECT json_extract(value, '$.user'), json_extract(value, '$.bet'), json_array_length(tables.notes)
            FROM json_each(tables.seats))
        WHERE bet IS NOT NULL GROUP BY user));
