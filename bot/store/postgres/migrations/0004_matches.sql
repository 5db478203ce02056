ALTER TABLE rounds ADD COLUMN final_score TEXT;
ALTER TABLE tables ADD COLUMN guests TEXT NOT NULL DEFAULT '[]';

-- Until now, a bet was kept in its player's seat or, once they had lost that, in their latest note.
-- The JSON has no spaces, since `Tables.naming` searches it as text.
UPDATE tables SET guests = (
    SELECT '[' || coalesce(string_agg('{"user":' || who || ',"bet":' || bet || '}', ','), '') || ']' FROM (
        SELECT DISTINCT ON (who) item ->> 'user' AS who, item ->> 'bet' AS bet
        FROM jsonb_array_elements(CAST(notes AS jsonb) || CAST(seats AS jsonb))
            WITH ORDINALITY AS items (item, recency)
        WHERE item ->> 'bet' IS NOT NULL ORDER BY who, recency DESC) AS latest);
