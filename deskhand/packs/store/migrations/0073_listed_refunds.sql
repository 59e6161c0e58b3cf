-- The most that any file has shown as refunded, with the refunds that were made for Deskhand.
ALTER TABLE store.orders ADD listed_refunded store.money NOT NULL DEFAULT 0;
