-- A reply that is held as a draft, or left to staff, is not the agent's own: it resolves nothing
-- without a person, and the wait for it is staff's.

CREATE OR REPLACE VIEW deskhand.derived_request_figures AS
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
            WHEN f.status <> 'answered' OR f.has_lapsed THEN 'unfinished'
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
