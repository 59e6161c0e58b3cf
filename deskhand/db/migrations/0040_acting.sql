-- A request that staff make for a customer begins with `acted`, where a message has `received`.
CREATE OR REPLACE FUNCTION deskhand.refuse_orphan() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF NEW.key <> 'acted' AND NOT EXISTS (
        SELECT FROM deskhand.events
        WHERE request_id = NEW.request_id AND key IN ('received', 'acted')
          AND conversation_id = NEW.conversation_id
    ) THEN
        RAISE foreign_key_violation USING MESSAGE = 'the request of this event has been erased';
    END IF;
    RETURN NEW;
END $$;
