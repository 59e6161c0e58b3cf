-- The inbox counts and searches thousands of actions at a time, too many to unpack each one's JSON.

-- An action's times always carry their offset, so no setting changes how they are read.
CREATE FUNCTION deskhand.moment_of(text) RETURNS timestamptz LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN $1::timestamptz;

ALTER TABLE deskhand.actions
    ADD queue_kind text GENERATED ALWAYS AS (
        CASE
            WHEN state = 'awaiting_approval' THEN 'approval'
            WHEN state = 'unknown' AND action->'dispatch'->>'needs_person' = 'true' THEN 'unknown'
            WHEN state IN ('queued', 'awaiting_report') THEN
                CASE action->'verdict'->>'waits_for'
                    WHEN 'goods' THEN 'return' WHEN 'task' THEN 'task' WHEN 'claim' THEN 'claim'
                    ELSE 'repair'
                END
        END
    ) STORED,
    ADD queue_since timestamptz GENERATED ALWAYS AS (deskhand.moment_of(action->>'since')) STORED,
    ADD queue_until timestamptz GENERATED ALWAYS AS (deskhand.moment_of(action->>'expires_at')) STORED,
    ADD queue_is_overdue boolean GENERATED ALWAYS AS (action->>'escalated' = 'true') STORED,
    ADD queue_conversation text GENERATED ALWAYS AS (action->'caller'->>'conversation_id') STORED,
    ADD queue_labels text GENERATED ALWAYS AS (
        CASE WHEN is_open THEN deskhand.folded(left(
            id || ' ' || (action->'verdict'->>'name') || ' ' || coalesce(action->>'return_number', '')
            || ' ' || coalesce(action->>'tracking_no', '') || ' ' || (action->'verdict'->>'summary'), 400
        )) END
    ) STORED;
CREATE INDEX ON deskhand.actions (queue_kind) WHERE queue_kind IS NOT NULL;

-- Each row refers to its conversation's first event, and so is erased with it.
CREATE TABLE deskhand.queue_handlers (
    item text PRIMARY KEY,
    member text NOT NULL,  -- as in deskhand.staff.key
    name text NOT NULL,
    at timestamptz NOT NULL DEFAULT clock_timestamp(),
    conversation_id text NOT NULL,
    seq bigint NOT NULL DEFAULT 1,
    FOREIGN KEY (conversation_id, seq) REFERENCES deskhand.events ON DELETE CASCADE
);
CREATE INDEX ON deskhand.queue_handlers (conversation_id);

CREATE TABLE deskhand.queue_reads (
    member text,
    item text,
    up_to timestamptz NOT NULL,
    conversation_id text NOT NULL,
    seq bigint NOT NULL DEFAULT 1,
    PRIMARY KEY (member, item),
    FOREIGN KEY (conversation_id, seq) REFERENCES deskhand.events ON DELETE CASCADE
);
CREATE INDEX ON deskhand.queue_reads (conversation_id);
