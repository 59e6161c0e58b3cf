-- Set by a restore that could not ask the old installation what it had sent since the backup.
ALTER TABLE deskhand.installation ADD replies_in_doubt_before timestamptz;

-- How far the old installation had read, and the requests that it still had for that mail.
-- The rest was erased there, so a restored installation must not fetch it back.
ALTER TABLE deskhand.mailboxes
    ADD old_last_uid bigint NOT NULL DEFAULT 0,
    ADD old_requests text[] NOT NULL DEFAULT '{}';
