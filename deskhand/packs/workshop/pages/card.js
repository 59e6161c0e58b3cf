// What advisers and technicians both see of an order.

import { Badge, html } from "../../static/desk/ui.js";
import { capital, clock, t } from "../../static/words.js";
import { InspectionReport, JobReport } from "./reports.js";

export const REFRESH_MS = 2000;

const TONES = { working: "working", ready: "done", inspection: "model", stopped: "failed", collected: "idle" };

export const repairName = ({ name, quantity }) => capital(name) + (quantity > 1 ? ` × ${quantity}` : "");

export const Standing = ({ card }) => html`<${Badge} state=${TONES[card.standing] ?? "waiting"}>${t(`workshop.standing.${card.standing}`)}<//>`;

export function Promised({ card }) {
  const { collected_at, promised_at, is_late, standing } = card;
  const phrase = collected_at ? "collectedAt" : is_late ? "late" : standing === "ready" ? "readyAt" : "promised";
  const time = collected_at ?? promised_at;
  return time && html`<span class=${is_late ? "muted late" : "muted"}>${t(`workshop.${phrase}`, { time: clock(time) })}</span>`;
}

export const Heading = ({ card }) =>
  html`<header class="heading">
    <div>
      <h2>${card.plate}</h2>
      <p>${card.vehicle}</p>
      <p class="muted">${[card.order_id, card.bay && t("workshop.inBay", card), card.adviser && t("workshop.advisedBy", card)].filter(Boolean).join(" · ")}</p>
    </div>
    <div class="end"><${Standing} card=${card} /><${Promised} card=${card} /></div>
  </header>`;

/** The repairs as they stand, why any is to be done again, and a form for each report that is awaited. */
export function Work({ card, onReport }) {
  const last = card.inspections.at(-1);
  const failed = last?.outcome === "failed" && last;
  const stateOf = ({ id, is_done }) => (is_done ? "done" : failed && failed.rework.includes(id) ? "rework" : "toDo");
  const repair = (one) =>
    html`<li key=${one.id}>
      <div class="spread">
        <strong>${repairName(one)}</strong>
        ${card.order_id && html`<${Badge} state=${{ done: "done", rework: "failed", toDo: "idle" }[stateOf(one)]}>${t(`workshop.${stateOf(one)}`)}<//>`}
      </div>
      ${one.parts.map((part) => html`<p class="muted">${part.quantity} × ${part.name} · ${part.sku}</p>`)}
    </li>`;
  const redone = failed && card.repairs.filter(({ id }) => failed.rework.includes(id)).map(repairName);
  const forms = { job: JobReport, inspection: InspectionReport };
  return html`
    ${card.diagnosis.trim() && html`<blockquote class="typed">${card.diagnosis.trim()}</blockquote>`}
    <ul class="repairs" aria-label=${t("workshop.repairs")}>${card.repairs.map(repair)}</ul>
    ${failed &&
    html`<div class="verdict">
      <h4>${t("workshop.failedBy", failed)}</h4>
      <p>${redone.join(t("workshop.comma"))}</p>
      ${failed.note && html`<blockquote class="typed">${failed.note}</blockquote>`}
    </div>`}
    ${card.waits.map((wait) => forms[wait.kind] && html`<${forms[wait.kind]} key=${wait.action_id} card=${card} wait=${wait} onReport=${onReport} />`)}
  `;
}
