CREATE SCHEMA market;

CREATE TABLE market.listings (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    family bigint NOT NULL,  -- shared by the variants of one thing
    rating real,
    sold integer,
    in_stock boolean NOT NULL,
    price numeric CHECK (price > 0),
    currency text,
    terms tsvector NOT NULL,  -- see terms.py
    platform text NOT NULL,
    listing_id text NOT NULL,
    variant text NOT NULL,
    title text NOT NULL,
    brand text,
    url text,
    kinds text[] NOT NULL,
    traits text[] NOT NULL,
    hints text[] NOT NULL,
    imported_at timestamptz NOT NULL DEFAULT now(),
    UNIQUE (platform, listing_id, variant)
);
CREATE INDEX listings_by_term ON market.listings USING gin (terms);

CREATE TABLE market.platforms (
    name text PRIMARY KEY,
    listings bigint NOT NULL
);

CREATE TABLE market.embeddings (
    listing_id bigint REFERENCES market.listings ON DELETE CASCADE,
    space text,
    embedding real[] NOT NULL,
    PRIMARY KEY (listing_id, space)
);

CREATE TABLE market.rates (
    currency text PRIMARY KEY,
    usd numeric NOT NULL CHECK (usd > 0),  -- for one unit
    as_of date NOT NULL,
    source text NOT NULL
);

-- Samples, to be replaced with `deskhand import rates`. They are round figures of about the size
-- that these rates had in mid-2024, and come from no publication.
INSERT INTO market.rates
SELECT currency, usd, '2024-07-01', 'sample' FROM (VALUES
    ('USD', 1), ('EUR', 1.08), ('GBP', 1.27), ('CHF', 1.11), ('CAD', 0.73), ('AUD', 0.67),
    ('NZD', 0.61), ('SGD', 0.74), ('CNY', 0.138), ('HKD', 0.128), ('TWD', 0.031), ('JPY', 0.0063),
    ('KRW', 0.00073), ('INR', 0.012), ('IDR', 0.000061), ('THB', 0.027), ('VND', 0.000039),
    ('PHP', 0.017), ('MYR', 0.21), ('MXN', 0.055), ('BRL', 0.18), ('CLP', 0.00107),
    ('COP', 0.00024), ('PEN', 0.26), ('SEK', 0.094), ('NOK', 0.094), ('DKK', 0.144),
    ('PLN', 0.25), ('TRY', 0.03), ('AED', 0.272), ('SAR', 0.267), ('ZAR', 0.055)
) AS samples (currency, usd);
