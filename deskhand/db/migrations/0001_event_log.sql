CREATE TABLE deskhand.installation (
    id text NOT NULL,
    is_the_only_row boolean PRIMARY KEY DEFAULT true CHECK (is_the_only_row)
);
INSERT INTO deskhand.installation VALUES (left(gen_random_uuid()::text, 8));

CREATE TABLE deskhand.events (
    conversation_id text NOT NULL,
    seq bigint NOT NULL,
    request_id text NOT NULL,
    key text NOT NULL,
    at timestamptz NOT NULL DEFAULT clock_timestamp(),
    event jsonb NOT NULL,
    PRIMARY KEY (conversation_id, seq),
    CONSTRAINT logged_once UNIQUE (request_id, key)
);

CREATE FUNCTION deskhand.refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE EXCEPTION '%.% is append-only', TG_TABLE_SCHEMA, TG_TABLE_NAME;
END $$;

CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON deskhand.events
    FOR EACH STATEMENT EXECUTE FUNCTION deskhand.refuse_change();

-- Projections: these can be rebuilt from the events.

CREATE TABLE deskhand.conversations (
    id text PRIMARY KEY,
    customer_id text,
    pack text NOT NULL,
    last_seq bigint NOT NULL DEFAULT 0
);
CREATE INDEX ON deskhand.conversations (customer_id);

CREATE TABLE deskhand.requests (
    id text PRIMARY KEY,
    conversation_id text NOT NULL,
    seq bigint NOT NULL,
    accepted_at timestamptz NOT NULL,
    status text NOT NULL DEFAULT 'working'
);
CREATE INDEX ON deskhand.requests (conversation_id, seq);
CREATE INDEX requests_unanswered ON deskhand.requests (accepted_at) WHERE status = 'working';
