-- Not a projection: what a customer asks us to forget must not come back in a rebuild.
CREATE TABLE deskhand.preferences (
    customer_id text,
    pack text,
    kind text,
    value text,
    stated_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (customer_id, pack, kind, value)
);
