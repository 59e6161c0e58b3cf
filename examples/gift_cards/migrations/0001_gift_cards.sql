CREATE TABLE gift_cards (customer_id text PRIMARY KEY, amount numeric NOT NULL, currency text NOT NULL);
