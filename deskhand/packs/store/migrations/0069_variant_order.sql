-- A variant's place among those of its product, as the shop lists them.
ALTER TABLE store.products ADD position integer;
