-- Generated on first use and kept here, where every process of an installation finds the same one.
CREATE TABLE deskhand.token_secret (
    secret text NOT NULL,
    is_the_only_row boolean PRIMARY KEY DEFAULT true CHECK (is_the_only_row)
);

CREATE INDEX requests_by_time ON deskhand.requests (accepted_at, id);
