-- The index of names, built once for all workers. It is derived, so it can be emptied at any time.
CREATE TABLE store.name_index (
    part text PRIMARY KEY,
    version uuid NOT NULL,  -- of the names that it was built from
    code text NOT NULL,  -- a digest of what built it
    keys bytea NOT NULL,
    members bytea NOT NULL,
    numbers bytea NOT NULL
);
-- Uncompressed, since a customer waits while it is read.
ALTER TABLE store.name_index
    ALTER keys SET STORAGE EXTERNAL, ALTER members SET STORAGE EXTERNAL, ALTER numbers SET STORAGE EXTERNAL;
