ALTER TABLE store.products
    ADD description text,
    ADD listed_sku text,  -- as the file has it, blank or repeated; null if it was not imported
    ADD listed_stock integer;  -- as the last file had it, so that the same file changes nothing

ALTER TABLE store.orders
    ALTER customer_id DROP NOT NULL,  -- a sale at the counter is nobody's to ask about
    ADD extras store.money NOT NULL DEFAULT 0,  -- shipping and tax, less discounts
    ADD refunded_elsewhere store.money NOT NULL DEFAULT 0 CHECK (refunded_elsewhere >= 0),
    ADD is_partly_sent boolean NOT NULL DEFAULT false,
    ADD may_have_arrived boolean NOT NULL DEFAULT false,  -- its source never says "delivered"
    ADD fingerprint uuid;  -- of its rows in the last file; null if it was not imported
CREATE INDEX ON store.orders (upper(tracking_no)) WHERE tracking_no IS NOT NULL;

-- What imported orders teach about customers' messages: the names of items, which the catalogue
-- may no longer have, and the shapes of order numbers.
CREATE TABLE store.order_words (
    kind text CHECK (kind IN ('item', 'shape')),
    words text,
    PRIMARY KEY (kind, words)
);

CREATE TRIGGER names_changed AFTER INSERT OR DELETE OR TRUNCATE ON store.order_words
    FOR EACH STATEMENT EXECUTE FUNCTION store.renew_names_version();

CREATE OR REPLACE FUNCTION store.refuse_overpayment() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    returnable numeric;
BEGIN
    SELECT paid - refunded_elsewhere INTO returnable
    FROM store.orders WHERE order_id = NEW.order_id FOR NO KEY UPDATE;
    IF (SELECT sum(to_customer) FROM store.ledger WHERE order_id = NEW.order_id) > returnable THEN
        RAISE check_violation USING MESSAGE = 'an order cannot return more than was paid';
    END IF;
    RETURN NULL;
END $$;
