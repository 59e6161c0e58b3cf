-- Writes to orders that are kept in a live backend. They count even while that backend does not
-- show them, so that nothing is refunded twice.
CREATE TABLE store.live_changes (
    idempotency_key text PRIMARY KEY,
    order_id text NOT NULL,
    kind text NOT NULL,
    skus jsonb NOT NULL,  -- one entry a unit
    to_customer store.money NOT NULL,
    at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON store.live_changes (order_id);
