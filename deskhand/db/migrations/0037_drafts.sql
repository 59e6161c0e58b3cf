-- Replies that the agent wrote for staff to send, and what became of each.
CREATE TABLE deskhand.drafts (
    id text PRIMARY KEY,
    conversation_id text NOT NULL,
    seq bigint NOT NULL,  -- of the event that stands for it in the log
    request_id text NOT NULL,
    channel text NOT NULL,
    skills text[] NOT NULL,
    text text NOT NULL,
    closing text NOT NULL,
    reply jsonb NOT NULL,
    tells_outcome boolean NOT NULL,
    since timestamptz NOT NULL,
    written_at timestamptz NOT NULL DEFAULT clock_timestamp(),
    fate text CHECK (fate IN ('unchanged', 'edited', 'discarded', 'stale')),
    decided_by text,
    decided_at timestamptz,
    sent_text text,
    FOREIGN KEY (conversation_id, seq) REFERENCES deskhand.events ON DELETE CASCADE
);
CREATE UNIQUE INDEX drafts_waiting ON deskhand.drafts (conversation_id) WHERE fate IS NULL;
CREATE INDEX ON deskhand.drafts (conversation_id, seq);
CREATE INDEX ON deskhand.drafts (decided_at) INCLUDE (fate, channel, skills);
