-- Finding conversations by their words. Postgres's own parser does not split Chinese, and nor does
-- pg_trgm in a database with no locale, such as the embedded one.

-- Text without case or accents. The database's own locale may know only ASCII.
DO $do$ BEGIN
    EXECUTE format(
        $function$
        CREATE FUNCTION deskhand.folded(text) RETURNS text LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
            SELECT CASE WHEN octet_length($1) = length($1) THEN lower($1 COLLATE "C") COLLATE "C"
                   ELSE regexp_replace(lower(normalize($1, NFKD) COLLATE %I) COLLATE "C",
                                       '[\u0300-\u036f]', '', 'g') END
        $$
        $function$,
        coalesce((SELECT collname FROM pg_collation WHERE collname = 'und-x-icu' LIMIT 1), 'default')
    );
END $do$;

-- Whole words; the number within an id such as W88233; and Chinese and Japanese in pairs.
CREATE FUNCTION deskhand.words_of(given text) RETURNS tsvector
LANGUAGE plpgsql IMMUTABLE STRICT PARALLEL SAFE AS $$
DECLARE
    plain text COLLATE "C" := deskhand.folded(left(given, 10000));
    words text[] := regexp_split_to_array(plain, '[^a-z0-9\u00df-\u1fff]+');
BEGIN
    words := words || regexp_split_to_array(plain, '[^0-9]+');
    IF octet_length(plain) > length(plain) THEN
        words := words || ARRAY(
            SELECT substr(run[1], place, 2)
            FROM regexp_matches(plain, '[\u3040-\u30ff\u3400-\u9fff]{1,255}', 'g') run,
                 generate_series(1, length(run[1])) place
        );
    END IF;
    RETURN array_to_tsvector(array_remove(words::varchar(40)[]::text[], ''));
END $$;

-- Derived from the log: each message, and each reply that has words of its own.
CREATE TABLE deskhand.words (
    conversation_id text NOT NULL,
    seq bigint NOT NULL,
    request_id text NOT NULL,
    words tsvector NOT NULL,
    PRIMARY KEY (conversation_id, seq),
    FOREIGN KEY (conversation_id, seq) REFERENCES deskhand.events ON DELETE CASCADE
);

CREATE VIEW deskhand.derived_words AS
SELECT conversation_id, seq, request_id, deskhand.words_of(event->>'text') AS words
FROM deskhand.events
WHERE (key = 'received' OR key LIKE 'replied:%')
  AND event->>'text' <> '' AND NOT event @> '{"is_echo": true}';

-- A trigger, so that a request makes no more trips to the database than it did without.
CREATE FUNCTION deskhand.keep_words() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO deskhand.words
    SELECT * FROM deskhand.derived_words WHERE conversation_id = NEW.conversation_id AND seq = NEW.seq;
    RETURN NULL;
END $$;

CREATE TRIGGER keep_words AFTER INSERT ON deskhand.events
    FOR EACH ROW WHEN (NEW.key = 'received' OR NEW.key LIKE 'replied:%')
    EXECUTE FUNCTION deskhand.keep_words();

INSERT INTO deskhand.words SELECT * FROM deskhand.derived_words;

-- Whichever message fills the pending list waits while it is merged, so it is kept short.
CREATE INDEX ON deskhand.words USING gin (words) WITH (gin_pending_list_limit = 256);
CREATE INDEX ON deskhand.conversations (deskhand.folded(customer_id));

-- With a LIMIT, the planner would read the whole table in the hope that the words are common.
CREATE FUNCTION deskhand.conversations_saying(query tsquery, most integer) RETURNS text[]
LANGUAGE sql STABLE SET enable_seqscan = off SET jit = off AS $$
    SELECT ARRAY(SELECT conversation_id FROM deskhand.words WHERE words @@ query LIMIT most)
$$;
