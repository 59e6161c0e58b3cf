-- What staff's searches go by. Folding each name as it is read would take ten times as long.
ALTER TABLE store.customers
    ADD searched text GENERATED ALWAYS AS (deskhand.folded(coalesce(name, '') || ' ' || coalesce(email, ''))) STORED;
