-- A row outlives its account, so that tokens in a removed name stay dead.
CREATE TABLE deskhand.staff (
    key text PRIMARY KEY,  -- the name, spelled one way
    name text NOT NULL,
    role text,  -- null while removed
    added_at timestamptz,
    removed_at timestamptz,  -- the last time
    password_hash text,
    password_set_at timestamptz,
    link_digest text UNIQUE,  -- of the one-time link that has not been used
    link_expires_at timestamptz
);

-- Each is kept until it would have expired.
CREATE TABLE deskhand.signed_out_tokens (
    digest text PRIMARY KEY,
    expires_at timestamptz NOT NULL
);
