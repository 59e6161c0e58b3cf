-- What Insights and `deskhand stats` add up. Each table is a copy of its view, so that a new event,
-- this migration and a rebuild all go by one definition. docs/insights.md gives it in words.

-- A reply that is held as a draft, or left to staff, resolves nothing without a person.
CREATE VIEW deskhand.derived_request_figures AS
SELECT m.conversation_id, m.seq, m.request_id, m.at AS accepted_at, asked.pack,
       asked.staff IS NOT NULL OR m.key = 'acted' AS is_by_staff,
       coalesce(f.is_with_staff OR f.is_for_staff, false) AS is_with_staff,
       round(extract(epoch FROM f.replied_at - m.at) * 1000)::bigint AS reply_ms,
       f.steps::int, f.model_calls::int,
       coalesce(f.input_tokens, 0) AS input_tokens,
       coalesce(f.output_tokens, 0) AS output_tokens,
       coalesce(f.fallback_input_tokens, 0) AS fallback_input_tokens,
       coalesce(f.fallback_output_tokens, 0) AS fallback_output_tokens,
       CASE WHEN f.is_unrouted OR f.is_in_part THEN 'routing'
            WHEN f.has_bad_arguments THEN 'arguments'
            WHEN f.has_failed_step THEN 'backend'
            WHEN f.has_conflict THEN 'merge'
            WHEN f.has_failed THEN 'generation' END AS trouble,
       judged.is_miss,
       coalesce(f.is_a_menu, false) AS is_a_menu,
       -- Not a press, nor a try at answering a question of ours.
       CASE WHEN (judged.is_miss OR f.is_a_menu) AND f.asks_for_a_step IS NOT TRUE
                 AND asked.choice IS NULL AND asked.staff IS NULL
            THEN nullif(left(asked.text, 300), '') END AS question,
       f.steps > 0 OR coalesce(f.asks_for_a_step, false) AS goes_on,
       CASE WHEN f.status IS NULL OR f.status IN ('needs_confirmation', 'awaiting_approval', 'waiting') THEN 'waiting'
            WHEN f.status <> 'answered' OR f.has_lapsed OR (f.has_waited AND f.tells_of_a_lapse) THEN 'unfinished'
            WHEN f.steps > 0 OR f.has_facts THEN 'answered' END AS ending,  -- none for small talk
       coalesce(f.needed_staff OR f.is_for_staff, false) AS needed_staff,
       f.causes, f.handed_over_at, f.staff_replied_at, f.rating, last.at AS last_at
FROM deskhand.events m,
     jsonb_to_record(m.event) AS asked (pack text, staff text, text text, choice text),
     -- As of the last event that sets off the trigger, so that a rebuild gives the same.
     LATERAL (
         SELECT max(seq) AS seq, max(at) AS at FROM deskhand.events
         WHERE request_id = m.request_id AND (key IN ('received', 'acted', 'rated') OR key LIKE 'replied:%')
     ) last,
     LATERAL (
         SELECT min(at) FILTER (WHERE kind = 'replied') AS replied_at,
                (array_agg(e->>'status' ORDER BY seq DESC) FILTER (WHERE kind = 'replied'))[1] AS status,
                bool_or(e @? '$.facts[*]') FILTER (WHERE kind = 'replied') AS has_facts,
                bool_or(e @? '$.facts[*] ? (@.conflicts.size() > 0 && @.settled_by == null)')
                    FILTER (WHERE kind = 'replied') AS has_conflict,
                -- A yes, or a repeat, follows an action whose events are another request's.
                bool_or(e->>'status' IN ('needs_confirmation', 'awaiting_approval', 'waiting'))
                    FILTER (WHERE kind = 'replied') AS has_waited,
                (array_agg(e @? '$.facts[*] ? (@.field == "action_state" && @.value like_regex "expired|withdrawn")'
                           ORDER BY seq DESC) FILTER (WHERE kind = 'replied'))[1] AS tells_of_a_lapse,
                bool_or(e->>'status' = 'failed') FILTER (WHERE kind = 'replied') AS has_failed,
                bool_or(e->>'is_miss' = 'true' OR e->>'cause' = 'misses')
                    FILTER (WHERE kind = 'replied') AS has_missed,
                array_agg(coalesce(e->>'cause', 'unknown') ORDER BY seq)
                    FILTER (WHERE e->>'hands_over' = 'true') AS causes,
                bool_or('true' IN (e->>'is_held', e->>'is_left')) FILTER (WHERE kind = 'replied') AS is_for_staff,
                min(at) FILTER (WHERE kind = 'replied' AND e->>'cause' IS DISTINCT FROM 'taken'
                                  AND 'true' IN (e->>'hands_over', e->>'is_held')) AS handed_over_at,
                min(at) FILTER (WHERE kind = 'replied' AND coalesce(e->>'by', e->>'sent_by') IS NOT NULL
                                  AND e->>'text' <> '') AS staff_replied_at,
                max((e->>'score')::int) FILTER (WHERE kind = 'rated') AS rating,

                bool_or(e->>'is_with_staff' = 'true') FILTER (WHERE kind = 'planned') AS is_with_staff,
                bool_or(e #>> '{route,layer}' = 'none' AND e #> '{schedule,tasks}' = '[]'
                        AND e->>'is_with_staff' = 'false' AND e->>'read_by' IS NULL)
                    FILTER (WHERE key = 'planned:0') AS is_unrouted,
                bool_or(e->>'question' IS NULL AND e->>'visit' IS NULL
                        AND e @? '$.notes[*] ? (@.status == "needs_input")')
                    FILTER (WHERE key = 'planned:0') AS only_says_so,
                bool_or(e @? '$.notes[*] ? (@.status == "partial")') FILTER (WHERE key = 'planned:0') AS is_in_part,
                bool_or(e @? '$.question ? (@.skill == null && @.tool == null && @.options.size() > 0
                              && !exists(@.options[*] ? (@.move != null || @.value == "visitor:person")))')
                    FILTER (WHERE key = 'planned:0') AS is_a_menu,
                bool_or(e @? '$.question ? (@.skill != null || @.tool != null
                              || exists(@.options[*] ? (@.move != null || @.value == "visitor:person")))')
                    FILTER (WHERE key = 'planned:0') AS asks_for_a_step,

                count(*) FILTER (WHERE kind = 'step_started') AS steps,
                -- Logs from before `is_miss` show it only in a search's result.
                bool_and(coalesce(e->>'is_miss' = 'true', e #>> '{result,found}' = 'false', false))
                    FILTER (WHERE kind = 'step_ended' AND e #>> '{outcome,status}' = 'done') AS found_nothing,
                bool_or(e #>> '{outcome,reason}' = 'invalid') AS has_bad_arguments,
                bool_or(e #>> '{outcome,reason}' IN ('unavailable', 'no_answer', 'error')) AS has_failed_step,

                bool_or(kind = 'action_changed') AS has_action,
                bool_or(e #>> '{action,state}' IN ('expired', 'failed')) AS has_lapsed,
                bool_or(e @? '$.action ? (@.state == "awaiting_approval" || @.dispatch.needs_person == true
                              || (@.state == "awaiting_report" && @.verdict.waits_for != "goods"))')
                    FILTER (WHERE kind = 'action_changed') AS needed_staff,

                count(*) FILTER (WHERE kind = 'model_called') AS model_calls,
                sum((e->>'prompt_tokens')::int) FILTER (WHERE e->>'is_fallback' = 'false') AS input_tokens,
                sum((e->>'completion_tokens')::int) FILTER (WHERE e->>'is_fallback' = 'false') AS output_tokens,
                sum((e->>'prompt_tokens')::int) FILTER (WHERE e->>'is_fallback' = 'true') AS fallback_input_tokens,
                sum((e->>'completion_tokens')::int) FILTER (WHERE e->>'is_fallback' = 'true') AS fallback_output_tokens
         FROM (
             -- `|| '{}'` and OFFSET 0 unpack a large event once, and not for each field.
             SELECT seq, at, key, split_part(key, ':', 1) AS kind,
                    CASE WHEN key NOT LIKE 'step_started:%' THEN event || '{}' END AS e
             FROM deskhand.events WHERE request_id = m.request_id AND seq + 0 <= last.seq OFFSET 0
         ) own
     ) f,
     LATERAL (
         SELECT coalesce(f.has_missed OR f.is_in_part OR (f.is_unrouted AND f.only_says_so)
                         OR (f.found_nothing AND NOT f.has_action), false) AS is_miss
     ) judged
WHERE m.key IN ('received', 'acted');

CREATE TABLE deskhand.request_figures AS SELECT * FROM deskhand.derived_request_figures;
ALTER TABLE deskhand.request_figures
    ADD PRIMARY KEY (conversation_id, seq),
    ADD FOREIGN KEY (conversation_id, seq) REFERENCES deskhand.events ON DELETE CASCADE;
CREATE INDEX ON deskhand.request_figures (accepted_at) INCLUDE (
    reply_ms, is_with_staff, is_by_staff, model_calls,
    input_tokens, output_tokens, fallback_input_tokens, fallback_output_tokens
);
CREATE INDEX ON deskhand.request_figures (accepted_at) WHERE question IS NOT NULL;

-- A menu is a miss too, unless the customer's next message gets somewhere.
CREATE VIEW deskhand.misses AS
SELECT * FROM deskhand.request_figures f
WHERE is_miss OR (is_a_menu AND (
    SELECT goes_on FROM deskhand.request_figures next
    WHERE next.conversation_id = f.conversation_id AND next.seq > f.seq ORDER BY next.seq LIMIT 1
) IS NOT TRUE);

CREATE VIEW deskhand.derived_conversation_figures AS
SELECT conversation_id, min(accepted_at) AS started_at, max(last_at) AS last_at,
       count(*)::int AS messages, bool_and(is_by_staff) AS is_by_staff,
       CASE WHEN bool_or(causes IS NOT NULL) THEN 'handed_over'
            WHEN bool_or(is_miss OR is_a_menu) AND EXISTS (
                SELECT FROM deskhand.misses WHERE conversation_id = f.conversation_id OFFSET 0
            ) THEN 'missed'
            WHEN bool_or(needed_staff OR is_by_staff OR staff_replied_at IS NOT NULL) THEN 'assisted'
            WHEN NOT bool_or(ending = 'waiting')
                 AND (array_agg(ending ORDER BY seq DESC) FILTER (WHERE ending IS NOT NULL))[1] = 'answered'
                THEN 'resolved'
            ELSE 'unfinished' END AS outcome,
       max(rating) AS rating,
       string_to_array(string_agg(array_to_string(causes, ' '), ' ' ORDER BY seq), ' ') AS causes,
       round(extract(epoch FROM min(staff_replied_at) - min(handed_over_at)) * 1000)::bigint AS staff_reply_ms
FROM deskhand.request_figures f GROUP BY conversation_id;

CREATE TABLE deskhand.conversation_figures AS SELECT * FROM deskhand.derived_conversation_figures;
ALTER TABLE deskhand.conversation_figures
    ADD PRIMARY KEY (conversation_id),
    ADD FOREIGN KEY (conversation_id) REFERENCES deskhand.conversations ON DELETE CASCADE;
CREATE INDEX ON deskhand.conversation_figures (started_at, conversation_id) INCLUDE (outcome, rating, is_by_staff);
CREATE INDEX waited_for_staff ON deskhand.conversation_figures (started_at) INCLUDE (causes, staff_reply_ms)
    WHERE (causes IS NOT NULL OR staff_reply_ms IS NOT NULL) AND NOT is_by_staff;

-- The event is appended under its conversation's lock, so no two of these meet.
CREATE FUNCTION deskhand.keep_figures() RETURNS trigger LANGUAGE plpgsql
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET jit = off AS $$
BEGIN
    IF NEW.key <> 'received' THEN
        DELETE FROM deskhand.request_figures
        WHERE conversation_id = NEW.conversation_id AND request_id = NEW.request_id;
    END IF;
    INSERT INTO deskhand.request_figures
    SELECT * FROM deskhand.derived_request_figures WHERE request_id = NEW.request_id
    ON CONFLICT DO NOTHING;
    INSERT INTO deskhand.conversation_figures
    SELECT * FROM deskhand.derived_conversation_figures WHERE conversation_id = NEW.conversation_id
    ON CONFLICT (conversation_id) DO UPDATE
    SET last_at = excluded.last_at, messages = excluded.messages, is_by_staff = excluded.is_by_staff,
        outcome = excluded.outcome, rating = excluded.rating, causes = excluded.causes,
        staff_reply_ms = excluded.staff_reply_ms;
    RETURN NULL;
END $$;

CREATE TRIGGER keep_figures AFTER INSERT ON deskhand.events
    FOR EACH ROW WHEN (NEW.key IN ('received', 'acted', 'rated') OR NEW.key LIKE 'replied:%')
    EXECUTE FUNCTION deskhand.keep_figures();

-- Money that has really gone back: each action's first event in the state `done`.
CREATE VIEW deskhand.derived_payouts AS
SELECT DISTINCT ON (conversation_id, event #>> '{action,id}')
       conversation_id, seq, event #>> '{action,id}' AS action_id, at AS paid_at,
       event #>> '{action,verdict,currency}' AS currency,
       (event #>> '{action,verdict,to_customer}')::numeric AS amount,
       event #>> '{action,verdict,effect,refund_to}' IS NOT DISTINCT FROM 'store_credit' AS is_credit
FROM deskhand.events
WHERE key LIKE 'action_changed:%' AND event #>> '{action,state}' = 'done'
  AND (event #>> '{action,verdict,to_customer}')::numeric > 0
  AND event #>> '{action,verdict,currency}' IS NOT NULL
ORDER BY conversation_id, event #>> '{action,id}', seq;

CREATE TABLE deskhand.payouts AS SELECT * FROM deskhand.derived_payouts;
ALTER TABLE deskhand.payouts
    ADD PRIMARY KEY (conversation_id, seq),
    ADD FOREIGN KEY (conversation_id, seq) REFERENCES deskhand.events ON DELETE CASCADE;
CREATE INDEX ON deskhand.payouts (paid_at);

CREATE FUNCTION deskhand.keep_payouts() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO deskhand.payouts
    SELECT * FROM deskhand.derived_payouts WHERE conversation_id = NEW.conversation_id
    ON CONFLICT DO NOTHING;
    RETURN NULL;
END $$;

CREATE TRIGGER keep_payouts AFTER INSERT ON deskhand.events
    FOR EACH ROW WHEN (NEW.key LIKE 'action_changed:%' AND NEW.event #>> '{action,state}' = 'done')
    EXECUTE FUNCTION deskhand.keep_payouts();

-- Help pages that staff wrote at the desk. Each is also in knowledge.documents.
CREATE TABLE knowledge.answers (
    id text PRIMARY KEY DEFAULT left(replace(gen_random_uuid()::text, '-', ''), 16),
    pack text NOT NULL,
    title text NOT NULL,
    text text NOT NULL,
    keywords text NOT NULL,
    written_by text NOT NULL,
    written_at timestamptz NOT NULL DEFAULT now()
);

-- The messages that each was written for. A row points to its event, which has the words.
CREATE TABLE deskhand.answered_questions (
    conversation_id text,
    seq bigint,
    answer_id text NOT NULL REFERENCES knowledge.answers ON DELETE CASCADE,
    PRIMARY KEY (conversation_id, seq),
    FOREIGN KEY (conversation_id, seq) REFERENCES deskhand.events ON DELETE CASCADE
);
CREATE INDEX ON deskhand.answered_questions (answer_id);
