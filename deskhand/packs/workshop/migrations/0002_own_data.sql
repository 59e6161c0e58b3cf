-- What a workshop's own files hold, and what its board shows.

ALTER TABLE workshop.terms
    ADD days integer[] NOT NULL DEFAULT '{1,2,3,4,5,6,7}' CHECK (days <> '{}'),  -- Monday is 1
    ADD distance_unit text NOT NULL DEFAULT 'km' CHECK (distance_unit IN ('km', 'miles')),
    ADD is_imported boolean NOT NULL DEFAULT false;

ALTER TABLE workshop.vehicles
    ALTER year DROP NOT NULL,
    ALTER mileage DROP NOT NULL,
    ALTER platform SET DEFAULT '',
    ALTER fault_codes SET DEFAULT '{}',
    -- The plate however it is spaced.
    ADD bare_plate text GENERATED ALWAYS AS (upper(translate(plate, ' -·•', ''))) STORED;
CREATE INDEX ON workshop.vehicles (bare_plate);

ALTER TABLE workshop.history
    ADD is_imported boolean NOT NULL DEFAULT false,
    ADD order_id text;

ALTER TABLE workshop.operations
    ALTER cues SET DEFAULT '',
    ALTER trade SET DEFAULT '',  -- anybody may do it
    ADD labour numeric CHECK (labour >= 0),  -- in place of its hours at the labour rate
    ADD per_item boolean,  -- whether a car may need it several times; null if nobody has said
    ADD is_retired boolean NOT NULL DEFAULT false;

ALTER TABLE workshop.parts ALTER lead_days DROP NOT NULL;

ALTER TABLE workshop.technicians
    ALTER trades SET DEFAULT '{}',  -- all of them
    ADD account text,  -- the name that they sign in with, if it is not their name or id
    ADD is_retired boolean NOT NULL DEFAULT false;

ALTER TABLE workshop.leave ADD is_imported boolean NOT NULL DEFAULT false;

ALTER TABLE workshop.bays ADD is_retired boolean NOT NULL DEFAULT false;

ALTER TABLE workshop.items ADD quantity integer NOT NULL DEFAULT 1 CHECK (quantity > 0);

ALTER TABLE workshop.inspections ADD rework text[] NOT NULL DEFAULT '{}';

ALTER TABLE workshop.orders
    ADD adviser text,
    ADD stop jsonb,  -- while it is stopped: {"reason", "by", "note", "missing"}
    ADD collected_at timestamptz,
    ADD handed_over_by text;
CREATE INDEX ON workshop.orders (opened_at) WHERE collected_at IS NULL;
