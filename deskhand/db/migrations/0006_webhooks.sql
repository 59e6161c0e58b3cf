-- Has a row once any worker has been given a webhook URL. Until then nothing is queued.
CREATE TABLE deskhand.webhook_subscription (
    is_the_only_row boolean PRIMARY KEY DEFAULT true CHECK (is_the_only_row)
);

-- Webhooks not yet delivered. A row points to its event, from which the body is made.
CREATE TABLE deskhand.webhook_outbox (
    id text PRIMARY KEY DEFAULT 'msg_' || replace(gen_random_uuid()::text, '-', ''),
    type text NOT NULL,
    conversation_id text NOT NULL,
    seq bigint NOT NULL,
    queued_at timestamptz NOT NULL DEFAULT now(),
    attempts integer NOT NULL DEFAULT 0,
    due_at timestamptz DEFAULT now(),  -- null once it has been given up
    failure text,
    FOREIGN KEY (conversation_id, seq) REFERENCES deskhand.events ON DELETE CASCADE
);
CREATE INDEX ON deskhand.webhook_outbox (due_at);
CREATE INDEX ON deskhand.webhook_outbox (conversation_id, seq);
