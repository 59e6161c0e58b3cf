CREATE SCHEMA store;

CREATE DOMAIN store.money AS numeric CHECK (VALUE > '-1e15' AND VALUE < '1e15');  -- so never NaN

-- One row for each variant. The columns from name to warranty_months are the same across a product.
CREATE TABLE store.products (
    sku text PRIMARY KEY,
    product_id text NOT NULL,
    name text NOT NULL,
    name_zh text,
    aliases text[] NOT NULL DEFAULT '{}',
    category text NOT NULL,
    uses text[] NOT NULL DEFAULT '{}',
    platform text,
    works_with text[] NOT NULL DEFAULT '{}',  -- platforms; empty means any
    rating numeric,
    warranty_months integer,
    specs jsonb NOT NULL DEFAULT '{}',
    options jsonb NOT NULL DEFAULT '{}',  -- what tells this variant from the others
    price store.money NOT NULL CHECK (price >= 0),
    currency text NOT NULL,
    stock integer,  -- null means not tracked
    published boolean NOT NULL DEFAULT true
);
CREATE INDEX ON store.products (product_id);
CREATE INDEX ON store.products (category);

-- Workers keep an index of product names in memory, and rebuild it when this changes.
CREATE TABLE store.names_version (version uuid NOT NULL);
INSERT INTO store.names_version VALUES (gen_random_uuid());

CREATE FUNCTION store.renew_names_version() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    UPDATE store.names_version SET version = gen_random_uuid();
    RETURN NULL;
END $$;

CREATE TRIGGER names_changed
    AFTER INSERT OR DELETE OR TRUNCATE OR UPDATE OF product_id, name, name_zh, aliases, category, published
    ON store.products FOR EACH STATEMENT EXECUTE FUNCTION store.renew_names_version();

CREATE TABLE store.promotions (
    id text PRIMARY KEY,
    need text NOT NULL,
    product_ids text[] NOT NULL,
    price store.money NOT NULL CHECK (price >= 0),
    currency text NOT NULL,
    ends_at timestamptz
);

CREATE TABLE store.orders (
    order_id text PRIMARY KEY,
    customer_id text NOT NULL,
    status text NOT NULL CHECK (status IN ('pending', 'shipped', 'delivered', 'cancelled', 'syncing')),
    ordered_at timestamptz,
    delivered_at timestamptz,
    tracking_no text,
    address text,
    paid store.money NOT NULL CHECK (paid >= 0),  -- the original payment
    currency text NOT NULL
);
CREATE UNIQUE INDEX orders_as_typed ON store.orders (upper(ltrim(order_id, '#')));
CREATE INDEX ON store.orders (customer_id, ordered_at);

CREATE TABLE store.order_lines (
    order_id text REFERENCES store.orders,
    line integer,
    sku text NOT NULL,
    name text NOT NULL,
    quantity integer NOT NULL CHECK (quantity > 0),
    unit_price store.money NOT NULL CHECK (unit_price >= 0),
    opened boolean,  -- null means not known
    PRIMARY KEY (order_id, line)
);

CREATE TABLE store.parcels (
    tracking_no text PRIMARY KEY,
    carrier text NOT NULL,
    status text NOT NULL,
    location text,
    expected_at timestamptz,
    updated_at timestamptz NOT NULL,
    events jsonb NOT NULL DEFAULT '[]'
);

-- Money moved after the original payment.
CREATE TABLE store.ledger (
    idempotency_key text PRIMARY KEY,
    order_id text NOT NULL REFERENCES store.orders,
    kind text NOT NULL,
    to_customer store.money NOT NULL,  -- negative when the customer pays
    currency text NOT NULL,
    at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON store.ledger (order_id);

CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON store.ledger
    FOR EACH STATEMENT EXECUTE FUNCTION deskhand.refuse_change();
