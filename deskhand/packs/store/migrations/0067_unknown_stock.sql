-- With no count, goods are either there in no stated number, or else no file has said.
ALTER TABLE store.products ADD is_stock_unknown boolean;

-- Earlier imports did not store which.
UPDATE store.products SET is_stock_unknown = true
WHERE stock IS NULL AND listed_sku IS NOT NULL AND shop_variant_id IS NULL;
