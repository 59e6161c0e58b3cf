-- The receipts. After a backup is restored, they say whom to erase again.
CREATE TABLE deskhand.erasures (
    id text PRIMARY KEY DEFAULT left(replace(gen_random_uuid()::text, '-', ''), 16),
    customer_id text NOT NULL,
    started_at timestamptz NOT NULL DEFAULT now(),
    finished_at timestamptz,
    removed jsonb NOT NULL DEFAULT '{}',
    kept jsonb NOT NULL DEFAULT '{}',
    deleting_in xid8  -- set only inside the transaction that deletes the customer's events
);
CREATE UNIQUE INDEX one_unfinished_erasure ON deskhand.erasures (customer_id) WHERE finished_at IS NULL;

-- Once the events are gone, nothing else says which workflows were the customer's.
CREATE TABLE deskhand.histories_to_erase (
    erasure_id text REFERENCES deskhand.erasures,
    workflow_id text,
    PRIMARY KEY (erasure_id, workflow_id)
);

-- The log still refuses every change, but for an erasure deleting its own customer's events.
CREATE OR REPLACE TRIGGER append_only BEFORE UPDATE OR TRUNCATE ON deskhand.events
    FOR EACH STATEMENT EXECUTE FUNCTION deskhand.refuse_change();

-- The customer whom the current transaction is erasing, if any.
CREATE FUNCTION deskhand.being_erased() RETURNS text LANGUAGE sql STABLE AS $$
    SELECT customer_id FROM deskhand.erasures
    WHERE finished_at IS NULL AND deleting_in = pg_current_xact_id()
$$;

CREATE FUNCTION deskhand.owner_of(conversation text) RETURNS text LANGUAGE sql STABLE AS $$
    SELECT customer_id FROM deskhand.conversations WHERE id = conversation
$$;

CREATE TRIGGER only_erasure_deletes BEFORE DELETE ON deskhand.events
    FOR EACH STATEMENT WHEN (deskhand.being_erased() IS NULL)
    EXECUTE FUNCTION deskhand.refuse_change();

CREATE TRIGGER only_its_customers BEFORE DELETE ON deskhand.events
    FOR EACH ROW WHEN (deskhand.owner_of(OLD.conversation_id) IS DISTINCT FROM deskhand.being_erased())
    EXECUTE FUNCTION deskhand.refuse_change();

-- An activity can outlive its erased request. It must not write into a conversation that has
-- since been opened under the same id.
CREATE FUNCTION deskhand.refuse_orphan() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF NOT EXISTS (
        SELECT FROM deskhand.events
        WHERE request_id = NEW.request_id AND key = 'received' AND conversation_id = NEW.conversation_id
    ) THEN
        RAISE foreign_key_violation USING MESSAGE = 'the request of this event has been erased';
    END IF;
    RETURN NEW;
END $$;

CREATE TRIGGER no_orphans BEFORE INSERT ON deskhand.events
    FOR EACH ROW WHEN (NEW.key <> 'received') EXECUTE FUNCTION deskhand.refuse_orphan();
