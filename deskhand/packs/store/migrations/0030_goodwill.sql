-- A goodwill may come to more than is left of an order's payment. `to_customer` holds the part that
-- the payment covers, so that no order returns more than was paid, and this holds the rest.
ALTER TABLE store.ledger ADD beyond_payment store.money NOT NULL DEFAULT 0
    CHECK (beyond_payment = 0 OR (beyond_payment > 0 AND kind = 'goodwill'));
ALTER TABLE store.live_changes ADD beyond_payment store.money NOT NULL DEFAULT 0;
