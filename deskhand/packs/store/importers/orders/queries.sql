-- name: stage
SET LOCAL work_mem = '64MB';
SET LOCAL jit = off;
SET LOCAL default_statistics_target = 20;
SET LOCAL timezone = 'UTC';  -- so that a fingerprint does not depend on the server's
CREATE TEMP TABLE staged (
    row_no integer,
    order_id text COLLATE "C",
    sku text COLLATE "C",
    name text,
    quantity integer,
    unit_price numeric,
    currency text COLLATE "C",
    customer_id text COLLATE "C",
    status text COLLATE "C",
    ordered_at timestamptz,
    delivered_at timestamptz,
    tracking_no text COLLATE "C",
    address text COLLATE "C",
    payment_method text COLLATE "C",
    opened boolean,
    discount numeric,
    tax numeric,
    is_taxable boolean,
    is_final_sale boolean,
    is_sent boolean,
    refunded_units integer,
    line_total numeric,
    amount numeric,
    amount_refunded numeric,
    shipped_at timestamptz,
    order_discount numeric,
    all_discounts numeric,
    subtotal numeric,
    shipping numeric,
    order_tax numeric,
    total numeric,
    paid numeric,
    refunded numeric,
    payment text COLLATE "C",
    is_partly_sent boolean,
    may_have_arrived boolean,
    needs_customer boolean,
    key text COLLATE "C" GENERATED ALWAYS AS (upper(ltrim(order_id COLLATE "default", '#'))) STORED
) ON COMMIT DROP;

-- name: group
ANALYZE staged;
CREATE TEMP TABLE incoming ON COMMIT DROP AS
WITH grouped AS (
    SELECT key, min(row_no) AS row_no, min(order_id) AS order_id, min(customer_id) AS customer_id,
           min(status) AS status, min(currency) AS currency, min(ordered_at) AS ordered_at,
           max(shipped_at) AS shipped_at, max(delivered_at) AS delivered_at,
           min(tracking_no) AS tracking_no, min(address) AS address,
           min(payment_method) AS payment_method, min(payment) AS payment,
           bool_or(is_partly_sent) OR (bool_or(is_sent) AND NOT bool_and(is_sent)) IS TRUE
               AS is_partly_sent,
           bool_or(may_have_arrived) AS may_have_arrived,
           count(*) AS line_count, sum(quantity * unit_price) AS goods,
           coalesce(sum(discount), 0) AS line_discounts, sum(tax) AS line_taxes,
           max(order_discount) AS stated_discount, max(all_discounts) AS all_discounts,
           max(subtotal) AS subtotal, max(order_tax) AS stated_tax, max(total) AS stated_total,
           min(paid) AS stated_paid, coalesce(sum(refunded_units), 0) > 0 AS has_refunded_units,
           -- A figure that is the same wherever it stands is the order's. Others are its lines'.
           coalesce(CASE WHEN min(shipping) = max(shipping) THEN max(shipping) ELSE sum(shipping) END, 0)
               AS stated_shipping,
           greatest(max(refunded), CASE WHEN min(amount_refunded) = max(amount_refunded)
                                        THEN max(amount_refunded) ELSE sum(amount_refunded) END)
               AS stated_refunds,
           min(nullif(amount, 0)) <> max(amount) OR bool_and((
               amount + coalesce(discount, 0) - quantity * unit_price IN (0, tax)
           ) IS TRUE) AS amounts_are_of_lines,
           max(amount) AS amount, sum(amount) AS amounts,
           -- These are the lines' own, unless the total shows that they count only once.
           CASE WHEN count(discount) = count(*) AND min(discount) = max(discount) THEN max(discount) END
               AS repeated_discount,
           CASE WHEN count(tax) = count(*) AND min(tax) = max(tax) THEN max(tax) END AS repeated_tax,
           sum(hashtextextended(ROW(
               sku, name, quantity, unit_price, opened, discount, tax, is_taxable, is_final_sale,
               is_sent, refunded_units
           )::text, 0)) AS lines,
           CASE WHEN bool_or(name IS NULL) THEN '{bad_row}'::text[]
                WHEN min(status) IS NULL THEN '{missing,status}'
                WHEN min(customer_id) IS NULL AND bool_and(needs_customer) THEN '{missing,customer_id}'
                WHEN min(customer_id) <> max(customer_id) THEN '{differs,customer_id}'
                WHEN min(status) <> max(status) THEN '{differs,status}'
                WHEN min(currency) <> max(currency) THEN '{differs,currency}'
                WHEN min(paid) <> max(paid) THEN '{differs,total_paid}'
                WHEN min(nullif(refunded, 0)) <> max(refunded) THEN '{differs,total_refunded}'
                WHEN min(nullif(total, 0)) <> max(total) THEN '{differs,order_total}'
                WHEN min(nullif(order_tax, 0)) <> max(order_tax) THEN '{differs,order_tax}'
                WHEN min(nullif(order_discount, 0)) <> max(order_discount) THEN '{differs,order_discount}'
                WHEN min(nullif(all_discounts, 0)) <> max(all_discounts) THEN '{differs,total_discount}'
           END AS row_flaw
    FROM staged GROUP BY key
), stated AS (
    SELECT *,
           coalesce(stated_total, CASE WHEN NOT amounts_are_of_lines THEN amount END, nullif(stated_paid, 0))
               AS whole_total,
           coalesce(stated_discount, greatest(all_discounts - line_discounts, 0)) AS plain_discount,
           goods - line_discounts - subtotal AS off_goods,
           all_discounts - (goods - subtotal) AS off_shipping
    FROM grouped
), understood AS (
    -- Of the ways to read its discounts and tax, the first by which the order adds up.
    SELECT stated.*,
           coalesce(reading.own, line_discounts) AS own_discounts,
           coalesce(reading.off, plain_discount) AS order_discount,
           coalesce(reading.shipping, stated_shipping) AS shipping,
           coalesce(reading.tax, stated_tax, line_taxes) AS tax,
           coalesce(whole_total, amounts - plain_discount + stated_shipping
                                 + CASE WHEN line_count > 1 AND line_taxes IS NULL
                                        THEN coalesce(stated_tax, 0) ELSE 0 END) AS listed_total
    FROM stated LEFT JOIN LATERAL (
        SELECT * FROM (VALUES
            -- Shopify counts a discount on shipping among the others; its subtotal tells them apart.
            (1, line_discounts, CASE WHEN off_shipping = stated_shipping OR off_goods > 0 AND off_shipping > 0
                                     THEN off_goods END, stated_shipping - off_shipping),
            (2, line_discounts, plain_discount, stated_shipping),
            (3, line_discounts, all_discounts, stated_shipping),
            (4, line_discounts, stated_discount - line_discounts, stated_shipping),
            (5, line_discounts, CASE WHEN off_shipping >= 0 THEN off_goods END, stated_shipping),
            (6, 0, repeated_discount + plain_discount, stated_shipping)
        ) discounts (choice, own, off, shipping),
        (VALUES (1, coalesce(stated_tax, line_taxes)), (2, repeated_tax)) taxes (tax_choice, tax)
        WHERE whole_total IS NOT NULL AND off >= 0 AND shipping >= 0
          AND whole_total - (goods - own - off + shipping) IN (0, tax)
        ORDER BY choice, tax_choice LIMIT 1
    ) reading ON true
), priced AS (
    SELECT key, row_no, order_id, customer_id, status, currency, ordered_at, shipped_at, delivered_at,
           tracking_no, address, payment_method, is_partly_sent, may_have_arrived, order_discount,
           shipping, tax, listed_total, paid, total - goods AS extras, lines, has_refunded_units,
           whole_total IS NOT NULL AS has_total, payment,
           coalesce(stated_paid, CASE WHEN payment = 'unpaid' THEN 0 END) AS stated_paid,
           greatest(stated_refunds, CASE WHEN payment = 'refunded' AND coalesce(stated_refunds, 0) = 0
                                         THEN paid ELSE 0 END) AS refunded,
           total - (goods - own_discounts - order_discount + shipping) IN (0, coalesce(tax, 0))
               AND coalesce(stated_tax, line_taxes) IS NOT DISTINCT FROM coalesce(line_taxes, stated_tax)
               AS adds_up,
           total > goods - own_discounts - order_discount + shipping AS is_tax_added,
           own_discounts = line_discounts AS has_line_discounts,
           tax IS NOT DISTINCT FROM coalesce(stated_tax, line_taxes) AS has_line_taxes,
           coalesce(row_flaw, CASE WHEN greatest(goods, total, line_discounts, tax, shipping) >= 1e15
                                   THEN '{huge}'::text[]
                                   WHEN total < 0 THEN '{negative}' END) AS flaw
    FROM understood,
    LATERAL (
        SELECT coalesce(listed_total, goods - own_discounts - order_discount + shipping + coalesce(tax, 0))
    ) t (total),
    LATERAL (SELECT coalesce(stated_paid, CASE WHEN payment = 'unpaid' THEN 0 ELSE total END)) p (paid)
), printed AS (
    SELECT *, md5((
        customer_id, status, currency, ordered_at, shipped_at, delivered_at, tracking_no, address,
        payment_method, is_partly_sent, may_have_arrived, order_discount, shipping, tax, listed_total,
        paid, refunded, lines
    )::text)::uuid AS fingerprint
    FROM priced
)
SELECT p.*, o.order_id AS stored_id, o.fingerprint IS DISTINCT FROM p.fingerprint AS is_news
FROM printed p LEFT JOIN store.orders o ON upper(ltrim(o.order_id, '#')) = p.key COLLATE "default";

UPDATE incoming SET flaw = '{unknown_refund}'
WHERE flaw IS NULL AND payment = 'partly_refunded' AND refunded = 0 AND NOT has_refunded_units
  AND NOT EXISTS (SELECT FROM store.orders WHERE order_id = stored_id AND refunded_elsewhere > 0)
  AND NOT EXISTS (SELECT FROM store.ledger WHERE order_id = stored_id AND to_customer > 0);
ANALYZE incoming;

CREATE TEMP TABLE incoming_lines ON COMMIT DROP AS
SELECT coalesce(i.stored_id, i.order_id) COLLATE "default" AS order_id, i.stored_id IS NULL AS is_new,
       row_number() OVER (PARTITION BY key ORDER BY s.row_no) AS line,
       sku COLLATE "default", name, quantity, unit_price, opened,
       CASE WHEN has_line_discounts THEN coalesce(discount, 0) ELSE 0 END AS discount,
       CASE WHEN has_line_taxes THEN s.tax END AS tax,
       is_taxable IS NOT FALSE AS is_taxable, is_final_sale IS TRUE AS is_final_sale, is_sent,
       coalesce(refunded_units, 0) AS refunded_elsewhere
FROM staged s JOIN incoming i USING (key) WHERE flaw IS NULL AND is_news;
CREATE INDEX ON incoming_lines (order_id) WHERE NOT is_new;
ANALYZE incoming_lines;

-- name: has_totals
SELECT bool_and(has_total OR paid = 0) IS NOT FALSE FROM incoming WHERE flaw IS NULL;

-- name: read_both_ways
-- The first order whose refunds depend on whether the column $1 is its lines' or its own,
-- unless some order shows that the column is the lines'.
WITH figures AS (
    SELECT key, count(*) AS row_count, count(figure) AS filled, min(figure) <> max(figure) AS differs,
           bool_or(figure IS NULL AND unit_price > 0 AND ($1 = 'discount' OR is_taxable IS NOT FALSE))
               AS would_be_shared,
           bool_or(figure IS NOT NULL AND coalesce(line_total, amount) - net
                   IN (coalesce(tax, 0), CASE WHEN $1 = 'discount' THEN 0 END)) AS is_in_line_total
    FROM staged, LATERAL (
        SELECT nullif(CASE WHEN $1 = 'tax' THEN tax ELSE discount END, 0),
               quantity * unit_price - coalesce(discount, 0)
    ) line (figure, net)
    GROUP BY key HAVING count(*) > 1 AND count(figure) > 0
), judged AS (
    -- An order's figure is on one of its rows or on all. A total can tell only about the latter.
    SELECT order_id, row_no,
           differs OR is_in_line_total OR filled NOT IN (1, row_count)
               OR filled > 1 AND has_total AND adds_up
                  AND CASE WHEN $1 = 'tax' THEN has_line_taxes AND is_tax_added ELSE has_line_discounts END
               AS is_of_lines,
           CASE WHEN filled = 1 THEN would_be_shared ELSE NOT has_total END
               AND ($1 = 'discount' OR is_tax_added) AND stated_paid IS DISTINCT FROM 0 AS matters
    FROM figures JOIN incoming USING (key) WHERE flaw IS NULL
)
SELECT order_id FROM judged WHERE matters AND NOT EXISTS (SELECT FROM judged WHERE is_of_lines)
ORDER BY row_no LIMIT 1;

-- name: insert_new
INSERT INTO store.orders (
    order_id, customer_id, status, ordered_at, shipped_at, delivered_at, tracking_no, address,
    payment_method, currency, is_partly_sent, may_have_arrived, fingerprint,
    order_discount, shipping, tax, listed_total, paid, extras, refunded_elsewhere, listed_refunded
)
SELECT order_id, customer_id, status, ordered_at, shipped_at, delivered_at, tracking_no, address,
       payment_method, currency, is_partly_sent, may_have_arrived, fingerprint,
       order_discount, shipping, tax, listed_total, paid, extras, least(refunded, paid), least(refunded, paid)
FROM incoming WHERE flaw IS NULL AND stored_id IS NULL;
ANALYZE store.orders;

INSERT INTO store.order_lines (
    order_id, line, sku, name, quantity, unit_price, opened,
    discount, tax, is_taxable, is_final_sale, is_sent, refunded_elsewhere
)
SELECT order_id, line, sku, name, quantity, unit_price, opened,
       discount, tax, is_taxable, is_final_sale, is_sent, refunded_elsewhere
FROM incoming_lines WHERE is_new;
ANALYZE store.order_lines;

-- name: lock_stored
-- A write takes the same lock before it is judged. So it has either ended, and is seen by the
-- next statement, or it will be judged on what this import leaves.
SELECT count(*) FROM (
    SELECT FROM store.orders o JOIN incoming ON o.order_id = stored_id
    WHERE flaw IS NULL AND is_news FOR NO KEY UPDATE OF o
) locked;

CREATE TEMP TABLE updates ON COMMIT DROP AS
SELECT * FROM incoming WHERE stored_id IS NOT NULL AND flaw IS NULL AND is_news;
CREATE INDEX ON updates (row_no);
ANALYZE updates;

-- name: next_updates
SELECT * FROM updates WHERE row_no > $1 ORDER BY row_no LIMIT 2000;

-- name: listed_lines
SELECT * FROM incoming_lines WHERE NOT is_new AND order_id = ANY($1) ORDER BY line;

-- name: stored
SELECT order_id, o,
       array(SELECT l FROM store.order_lines l WHERE order_id = o.order_id ORDER BY line),
       array(SELECT kind FROM store.changes WHERE order_id = o.order_id AND kind <> 'invoice'),
       array(SELECT e FROM store.ledger e WHERE order_id = o.order_id ORDER BY at)
FROM store.orders o WHERE order_id = ANY($1);

-- name: leave_out
UPDATE incoming SET flaw = ARRAY['changed', $2] WHERE row_no = $1;

-- name: save_orders
UPDATE store.orders o SET (
    customer_id, status, ordered_at, shipped_at, delivered_at, tracking_no, address,
    payment_method, currency, is_partly_sent, may_have_arrived, fingerprint,
    order_discount, shipping, tax, listed_total, paid, extras, refunded_elsewhere, listed_refunded
) = (
    n.customer_id, n.status, n.ordered_at, n.shipped_at, n.delivered_at, n.tracking_no, n.address,
    n.payment_method, n.currency, n.is_partly_sent, n.may_have_arrived, n.fingerprint,
    n.order_discount, n.shipping, n.tax, n.listed_total, n.paid, n.extras, n.refunded_elsewhere,
    n.listed_refunded
)
FROM jsonb_populate_recordset(NULL::store.orders, $1) n WHERE o.order_id = n.order_id;

-- name: save_lines
INSERT INTO store.order_lines (
    order_id, line, sku, name, quantity, unit_price, opened,
    discount, tax, is_taxable, is_final_sale, is_sent, refunded_elsewhere
)
SELECT order_id, line, sku, name, quantity, unit_price, opened,
       discount, tax, is_taxable, is_final_sale, is_sent, refunded_elsewhere
FROM jsonb_populate_recordset(NULL::store.order_lines, $1)
ON CONFLICT (order_id, line) DO UPDATE SET (
    sku, name, quantity, unit_price, opened,
    discount, tax, is_taxable, is_final_sale, is_sent, refunded_elsewhere
) = (
    excluded.sku, excluded.name, excluded.quantity, excluded.unit_price, excluded.opened,
    excluded.discount, excluded.tax, excluded.is_taxable, excluded.is_final_sale, excluded.is_sent,
    excluded.refunded_elsewhere
);

-- name: delete_lines
DELETE FROM store.order_lines l USING jsonb_populate_recordset(NULL::store.order_lines, $1) gone
WHERE (l.order_id, l.line) = (gone.order_id, gone.line);

-- name: repeats
SELECT count(DISTINCT order_id)
FROM (SELECT order_id FROM incoming_lines GROUP BY order_id, sku HAVING count(*) > 1) repeats;

-- name: other_skus
-- Goods that are no longer sold are usual. Goods that are, under another SKU, are a mistake.
SELECT sku FROM (SELECT DISTINCT sku COLLATE "default", name FROM staged) line
WHERE NOT EXISTS (SELECT FROM store.products p WHERE p.sku = line.sku)
  AND lower(name) IN (SELECT lower(name) FROM store.products WHERE published)
GROUP BY sku ORDER BY sku;

-- name: open_doubtful
-- Most orders plainly add up. The rest are for pricing.py to judge.
DECLARE doubtful NO SCROLL CURSOR FOR
SELECT o, array(SELECT l FROM store.order_lines l WHERE order_id = o.order_id ORDER BY line)
FROM incoming i JOIN store.orders o ON o.order_id = coalesce(stored_id, i.order_id COLLATE "default")
WHERE flaw IS NULL AND (NOT adds_up OR stored_id IS NOT NULL AND o.listed_total IS NOT NULL AND is_news)
ORDER BY row_no;

-- name: flaws
SELECT row_no, order_id, flaw[1], flaw[2] FROM incoming WHERE flaw[1] <> 'bad_row' ORDER BY row_no;

-- name: counts
SELECT count(*) FILTER (WHERE flaw[1] = 'bad_row'),
       count(*) FILTER (WHERE flaw IS NULL AND customer_id IS NULL)
FROM incoming;

-- name: learn_words
-- A shape is written as in order_numbers.py.
INSERT INTO store.order_words
(SELECT DISTINCT 'item', name FROM incoming_lines LIMIT 20000)
UNION ALL
(SELECT DISTINCT 'shape', concat(
    regexp_replace(rough, '[0-9A-Z]', 'x', 'g'), ' ',
    CASE WHEN rough ~ '[0-9]' THEN '9' END, CASE WHEN rough ~ '[A-Z]' THEN 'A' END
 ) FROM (
    SELECT DISTINCT translate(key, '012345678', '999999999') AS rough
    FROM incoming WHERE flaw IS NULL AND stored_id IS NULL
 ) numbers LIMIT 1000)
ON CONFLICT DO NOTHING;
