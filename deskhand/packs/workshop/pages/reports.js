// The technician's and the inspector's forms. Nothing is sent until an outcome has been chosen.

import { post } from "../../static/api.js";
import { Field, Form, html, Loading, Problem, query, useAttempt, useKept, useLoad, useState } from "../../static/desk/ui.js";
import { capital, t } from "../../static/words.js";

const MOST_SHOWN = 6;

function Report({ wait, title, outcomes, itemsFor, lacks, onReport, children }) {
  const [outcome, setOutcome] = useKept(`outcome.${wait.action_id}`);
  const [note, setNote] = useKept(`note.${wait.action_id}`);
  const { run, busy, error } = useAttempt();
  const send = () =>
    run(async () => {
      const items = itemsFor(outcome);
      const lacking = lacks(outcome, items, note.trim());
      if (lacking) throw new Error(t(lacking));
      await post(`work/${wait.action_id}/report`, { outcome, items, note: note.trim() || null });
      await onReport(t(`workshop.outcome.${outcome}`));
    });
  const option = (name) =>
    html`<label class="choice">
      <input type="radio" name="outcome" required checked=${outcome === name} onChange=${() => setOutcome(name)} />${t(`workshop.outcome.${name}`)}
    </label>`;
  return html`<${Form} class="report stack" aria-label=${title} onSubmit=${send} busy=${busy}>
    <fieldset><legend>${title}</legend>${outcomes.map(option)}</fieldset>
    ${children(outcome)}
    <${Field} as="textarea" label=${t("workshop.note")} value=${note} onValue=${setNote} maxlength="2000" />
    <${Problem} error=${error} />
    <button class="primary">${t("workshop.send")}</button>
  <//>`;
}

export function JobReport({ card, wait, onReport }) {
  const [further, setFurther] = useKept(`further.${wait.action_id}`, null);
  const own = card.repairs.filter(({ id }) => wait.repairs.includes(id)).map(({ name }) => name);
  const lacks = (outcome, items, note) => !note && { fault: !items.length && "workshop.whatFault", blocked: "workshop.whyBlocked" }[outcome];
  return html`<${Report}
    wait=${wait}
    title=${t("workshop.jobOf", { name: wait.technician, repairs: own.join(t("workshop.comma")) })}
    outcomes=${["done", "fault", "away", "blocked"]}
    itemsFor=${(outcome) => (outcome === "fault" ? (further ?? []).flatMap(({ id, quantity }) => Array(quantity).fill(id)) : [])}
    lacks=${lacks}
    onReport=${onReport}
  >
    ${(outcome) => outcome === "fault" && html`<${Further} card=${card} picked=${further ?? []} onPick=${setFurther} />`}
  <//>`;
}

export function InspectionReport({ card, wait, onReport }) {
  const [failed, setFailed] = useState(card.repairs.length === 1 ? [card.repairs[0].id] : []);
  if (!wait.may_report) return html`<p class="outcome" data-state="waiting">${t("workshop.ownWork")}</p>`;
  const toggle = (id) => setFailed(failed.includes(id) ? failed.filter((other) => other !== id) : [...failed, id]);
  const option = ({ id, name }) => html`<label class="choice"><input type="checkbox" checked=${failed.includes(id)} onChange=${() => toggle(id)} />${capital(name)}</label>`;
  return html`<${Report}
    wait=${wait}
    title=${t("workshop.inspection")}
    outcomes=${["passed", "failed"]}
    itemsFor=${(outcome) => (outcome === "failed" ? failed : [])}
    lacks=${(outcome, items) => outcome === "failed" && !items.length && "workshop.pickFailed"}
    onReport=${onReport}
  >
    ${(outcome) => outcome === "failed" && html`<fieldset><legend>${t("workshop.whichFailed")}</legend>${card.repairs.map(option)}</fieldset>`}
  <//>`;
}

/** Picks repairs to add to an order. `picked` is a list of `{id, quantity}`. */
export function Further({ card, picked, onPick }) {
  const { data, error } = useLoad(query("workshop/repairs"));
  const [words, setWords] = useState("");
  if (!data) return html`<${Loading} error=${error} />`;
  const pickOf = (id) => picked.find((one) => one.id === id);
  const set = (id, quantity) => onPick([...picked.filter((one) => one.id !== id), ...(quantity ? [{ id, quantity }] : [])]);
  const fits = ({ id, name }) => words.toLowerCase().split(/\s+/).every((word) => `${id} ${name}`.toLowerCase().includes(word));
  const offered = data.repairs.filter(({ id, per_item }) => per_item || !card.repairs.some((own) => own.id === id));
  const found = offered.filter(fits);
  const shown = offered.filter((one) => pickOf(one.id) || found.slice(0, MOST_SHOWN).includes(one));
  const option = ({ id, name, per_item }) =>
    html`<div class="spread" key=${id}>
      <label class="choice"><input type="checkbox" checked=${Boolean(pickOf(id))} onChange=${() => set(id, pickOf(id) ? 0 : 1)} />${capital(name)}</label>
      ${pickOf(id) &&
      per_item !== false &&
      html`<input class="count" type="number" min="1" max="99" required aria-label=${t("workshop.howMany", { name })} defaultValue=${pickOf(id).quantity}
        onInput=${({ target }) => target.validity.valid && set(id, target.valueAsNumber)} />`}
    </div>`;
  return html`<fieldset>
    <legend>${t("workshop.further")}</legend>
    <input type="search" aria-label=${t("workshop.findRepair")} placeholder=${t("workshop.findRepair")} value=${words} onInput=${({ target }) => setWords(target.value)}
      onKeyDown=${(event) => event.key === "Enter" && event.preventDefault()} />
    ${shown.map(option)}
    ${found.length > MOST_SHOWN && html`<p class="muted">${t("workshop.more", { more: found.length - MOST_SHOWN })}</p>`}
    ${found.length === 0 && html`<p class="muted">${t("workshop.noneFound")}</p>`}
  </fieldset>`;
}
