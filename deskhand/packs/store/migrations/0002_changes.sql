-- Units that the customer no longer holds. A swap adds a line for the unit that replaces one.
ALTER TABLE store.order_lines
    ADD refunded integer NOT NULL DEFAULT 0,
    ADD swapped integer NOT NULL DEFAULT 0,
    ADD CHECK (refunded >= 0 AND swapped >= 0 AND refunded + swapped <= quantity);

-- Every write to an order, with or without money. Its key can be used once.
CREATE TABLE store.changes (
    idempotency_key text PRIMARY KEY,
    order_id text NOT NULL REFERENCES store.orders,
    kind text NOT NULL,
    effect jsonb NOT NULL,
    at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON store.changes (order_id);

-- The last line of defence, whatever code writes to the ledger.
CREATE FUNCTION store.refuse_overpayment() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    original numeric;
BEGIN
    SELECT paid INTO original FROM store.orders WHERE order_id = NEW.order_id FOR NO KEY UPDATE;
    IF (SELECT sum(to_customer) FROM store.ledger WHERE order_id = NEW.order_id) > original THEN
        RAISE check_violation USING MESSAGE = 'an order cannot return more than was paid';
    END IF;
    RETURN NULL;
END $$;

CREATE TRIGGER never_overpay AFTER INSERT ON store.ledger
    FOR EACH ROW EXECUTE FUNCTION store.refuse_overpayment();
