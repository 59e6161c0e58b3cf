-- Unicode does not take letters such as ø, ł and ß apart, so folding left them as they were.
DO $do$ BEGIN
    EXECUTE format(
        $function$
        CREATE OR REPLACE FUNCTION deskhand.folded(text) RETURNS text
        LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
            SELECT CASE WHEN octet_length($1) = length($1) THEN lower($1 COLLATE "C") COLLATE "C"
                   ELSE replace(replace(replace(replace(translate(
                            regexp_replace(lower(normalize($1, NFKD) COLLATE %I) COLLATE "C",
                                           '[\u0300-\u036f]', '', 'g'),
                        'øłđðħı', 'olddhi'), 'ß', 'ss'), 'æ', 'ae'), 'œ', 'oe'), 'þ', 'th') END
        $$
        $function$,
        coalesce((SELECT collname FROM pg_collation WHERE collname = 'und-x-icu' LIMIT 1), 'default')
    );
END $do$;

-- What was folded before is folded again.
REINDEX INDEX deskhand.conversations_folded_idx;
UPDATE deskhand.actions SET action = action WHERE queue_labels ~ '[øłđðħıßæœþ]';
UPDATE deskhand.words w SET words = d.words FROM deskhand.derived_words d
WHERE (d.conversation_id, d.seq) = (w.conversation_id, w.seq) AND w.words::text ~ '[øłđðħıßæœþ]';
