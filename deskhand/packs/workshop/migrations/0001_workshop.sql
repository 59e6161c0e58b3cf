-- A jsonb column here holds one text in each language: {"en": …, "zh": …}.
-- `cues` and `signs` are regular expressions, matched without regard to case.

CREATE SCHEMA workshop;

CREATE TABLE workshop.terms (
    labour_rate numeric NOT NULL CHECK (labour_rate >= 0),  -- for an hour
    currency text NOT NULL,
    opens time NOT NULL,
    closes time NOT NULL CHECK (closes > opens),
    is_the_only_row boolean PRIMARY KEY DEFAULT true CHECK (is_the_only_row)
);
INSERT INTO workshop.terms VALUES (400, 'CNY', '08:00', '18:00');

CREATE TABLE workshop.vehicles (
    plate text PRIMARY KEY,
    vin text UNIQUE,
    year integer NOT NULL,
    make text NOT NULL,
    model text NOT NULL,
    platform text NOT NULL,  -- decides which parts fit
    mileage integer NOT NULL,
    fault_codes text[]  -- as last read from the car; null if it could not be read
);

CREATE TABLE workshop.history (
    plate text REFERENCES workshop.vehicles ON DELETE CASCADE,
    at timestamptz NOT NULL,
    work jsonb NOT NULL
);
CREATE INDEX ON workshop.history (plate, at);

CREATE TABLE workshop.fault_codes (code text PRIMARY KEY, meaning jsonb NOT NULL);

CREATE TABLE workshop.operations (
    code text PRIMARY KEY,
    name jsonb NOT NULL,
    cues text NOT NULL,
    trade text NOT NULL,
    hours numeric NOT NULL CHECK (hours > 0)
);

CREATE TABLE workshop.known_faults (
    rank integer PRIMARY KEY,  -- the lowest wins a tie
    cause jsonb NOT NULL,
    cues text NOT NULL,  -- in the symptom
    signs text NOT NULL,  -- in the symptom, the fault codes or the history
    repairs text[] NOT NULL
);

CREATE TABLE workshop.parts (
    sku text PRIMARY KEY,
    name jsonb NOT NULL,
    price numeric NOT NULL CHECK (price >= 0),
    stock integer NOT NULL CHECK (stock >= 0),  -- less what orders hold
    lead_days integer NOT NULL
);

CREATE TABLE workshop.substitutes (
    sku text REFERENCES workshop.parts,
    substitute text REFERENCES workshop.parts,
    PRIMARY KEY (sku, substitute)
);

CREATE TABLE workshop.operation_parts (
    operation text REFERENCES workshop.operations,
    platform text,  -- or '*' for any
    sku text REFERENCES workshop.parts,
    quantity integer NOT NULL CHECK (quantity > 0),
    PRIMARY KEY (operation, platform, sku)
);

CREATE TABLE workshop.technicians (id text PRIMARY KEY, name jsonb NOT NULL, trades text[] NOT NULL);

CREATE TABLE workshop.leave (
    technician text NOT NULL REFERENCES workshop.technicians,
    during tstzrange NOT NULL
);

CREATE SEQUENCE workshop.order_numbers START 1001;

CREATE TABLE workshop.orders (
    order_id text PRIMARY KEY DEFAULT 'WO-' || nextval('workshop.order_numbers'),
    plate text NOT NULL REFERENCES workshop.vehicles,
    diagnosis text NOT NULL,
    status text NOT NULL DEFAULT 'open' CHECK (status IN ('open', 'ready', 'stopped')),
    quote text NOT NULL UNIQUE,  -- the key of the action that confirmed its latest quote
    currency text NOT NULL,
    opened_at timestamptz NOT NULL DEFAULT now(),
    promised_at timestamptz
);
CREATE INDEX ON workshop.orders (plate) WHERE status = 'open';

CREATE TABLE workshop.bays (id text PRIMARY KEY, order_id text UNIQUE REFERENCES workshop.orders);

CREATE TABLE workshop.items (
    id bigint GENERATED ALWAYS AS IDENTITY,
    order_id text REFERENCES workshop.orders,
    operation text REFERENCES workshop.operations,
    hours numeric NOT NULL,
    labour numeric NOT NULL,
    is_done boolean NOT NULL DEFAULT false,
    PRIMARY KEY (order_id, operation)
);

CREATE TABLE workshop.lines (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    order_id text NOT NULL,
    operation text NOT NULL,
    sku text NOT NULL REFERENCES workshop.parts,
    quantity integer NOT NULL,
    price numeric NOT NULL,  -- of one
    state text NOT NULL DEFAULT 'needed'
        CHECK (state IN ('needed', 'reserved', 'picked', 'fitted', 'released')),
    FOREIGN KEY (order_id, operation) REFERENCES workshop.items
);
CREATE INDEX ON workshop.lines (order_id);

-- One technician's share of an order. It holds the technician until it has an outcome.
CREATE TABLE workshop.jobs (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    order_id text NOT NULL REFERENCES workshop.orders,
    technician text NOT NULL REFERENCES workshop.technicians,
    bay text NOT NULL REFERENCES workshop.bays,
    repairs text[] NOT NULL,
    hours numeric NOT NULL,
    outcome text,
    assigned_at timestamptz NOT NULL DEFAULT clock_timestamp(),
    ended_at timestamptz
);
CREATE UNIQUE INDEX one_job_at_a_time ON workshop.jobs (technician) WHERE outcome IS NULL;
CREATE INDEX ON workshop.jobs (order_id);

CREATE TABLE workshop.inspections (
    key text PRIMARY KEY,
    order_id text NOT NULL REFERENCES workshop.orders,
    outcome text NOT NULL,
    inspector text NOT NULL,
    note text,
    at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON workshop.inspections (order_id);
