-- A process of an earlier release must change nothing from here on: it would drop what it does not
-- know of an action, and decide by the old rules. Every change is an event, and only those releases
-- leave an event's time to this default. They take the error for an outage, and so answer 503.

CREATE FUNCTION deskhand.refuse_earlier_release() RETURNS timestamptz LANGUAGE plpgsql AS $$
BEGIN
    RAISE EXCEPTION 'The database was migrated by a newer Deskhand. Stop this process.'
        USING ERRCODE = 'cannot_connect_now', HINT = 'An event must be inserted with its "at".';
END $$;

ALTER TABLE deskhand.events ALTER at SET DEFAULT deskhand.refuse_earlier_release();
