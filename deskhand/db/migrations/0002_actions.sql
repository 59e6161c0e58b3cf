-- Projections of the event log, like conversations and requests.

ALTER TABLE deskhand.conversations ADD handed_off_at timestamptz;
CREATE INDEX ON deskhand.conversations (handed_off_at) WHERE handed_off_at IS NOT NULL;

CREATE TABLE deskhand.actions (
    id text PRIMARY KEY,
    customer_id text,
    state text NOT NULL,
    is_open boolean NOT NULL,
    sameness text NOT NULL,
    asked_at timestamptz NOT NULL,
    due_at timestamptz,
    action jsonb NOT NULL
);
CREATE UNIQUE INDEX one_open_action ON deskhand.actions (sameness) WHERE is_open;
CREATE INDEX ON deskhand.actions (customer_id, asked_at);
CREATE INDEX ON deskhand.actions (due_at) WHERE due_at IS NOT NULL;

-- The requests that began, repeated or answered an action, and are told how it goes on.
CREATE TABLE deskhand.followers (
    action_id text,
    request_id text,
    PRIMARY KEY (action_id, request_id)
);
CREATE INDEX ON deskhand.followers (request_id);
