-- What a model is shown of a listing besides its title. A new import fills it.
ALTER TABLE market.listings ADD COLUMN details text NOT NULL DEFAULT '';

ALTER TABLE market.platforms
    ADD COLUMN currencies text[] NOT NULL DEFAULT '{}',
    ADD COLUMN is_demo boolean NOT NULL DEFAULT false;
UPDATE market.platforms p SET (currencies, is_demo) = (
    SELECT array_remove(array_agg(DISTINCT currency), NULL), bool_and(listing_id LIKE 'demo-%')
    FROM market.listings WHERE platform = p.name
) WHERE EXISTS (SELECT FROM market.listings WHERE platform = p.name);

-- The samples stay only where the demo's listings are all that there is.
UPDATE market.rates SET source = 'definition' WHERE currency = 'USD';
DELETE FROM market.rates
WHERE source = 'sample' AND NOT (SELECT coalesce(bool_and(is_demo), false) FROM market.platforms);

-- How the last refresh of the rates went. It has one row.
CREATE TABLE market.refresh (succeeded_at timestamptz, problem text);
INSERT INTO market.refresh VALUES (NULL, NULL);
