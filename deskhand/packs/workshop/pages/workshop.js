// The Workshop page: the board for advisers, and a technician's own jobs.

import { place } from "../../static/api.js";
import { addStyles, Badge, Field, html, Loading, Problem, query, useLoad, useMe, useSettled, useState } from "../../static/desk/ui.js";
import { t } from "../../static/words.js";
import { Heading, Promised, REFRESH_MS, repairName, Standing, Work } from "./card.js";
import { Order } from "./order.js";
import "./words.js";

await addStyles(new URL("workshop.css", import.meta.url));

export function Page() {
  const [chosen, setChosen] = useState(place.get("order"));
  function choose(id) {
    place.set("order", id);
    setChosen(id);
  }
  if (!useMe().may("serve")) return html`<main class="workshop"><${Jobs} /></main>`;
  return html`<main class="workshop">
    ${chosen ? html`<div class="sheet narrow"><${Order} id=${chosen} onMove=${choose} onBack=${() => choose(null)} /></div>` : html`<${Board} onChoose=${choose} />`}
  </main>`;
}

/** The inbox shows this in place of its own form. */
export function Pane({ action }) {
  return html`<div class="workshop stack">${useMe().may("serve") ? html`<${Order} id=${action.name} />` : html`<${Jobs} only=${action.name} />`}</div>`;
}

function Board({ onChoose }) {
  const [about, setAbout] = useState("");
  const { data, error } = useLoad(query("workshop/board", { about: useSettled(about) }), { every: REFRESH_MS });
  if (!data) return html`<${Loading} error=${error} />`;

  function tile({ name, order_id, is_away }) {
    const card = data.cards.find(({ id }) => id === order_id);
    const inside = order_id
      ? html`<span>${card?.plate} <span class="muted">${order_id}</span></span>${card && html`<${Promised} card=${card} />`}`
      : html`<span><${Badge} state=${is_away ? "waiting" : "idle"}>${t(is_away ? "workshop.away" : "workshop.free")}<//></span>`;
    const all = html`<strong>${name}</strong>${inside}`;
    return html`<li key=${name}>${order_id ? html`<button type="button" class="tile" onClick=${() => onChoose(order_id)}>${all}</button>` : html`<div class="tile">${all}</div>`}</li>`;
  }

  const row = (card) =>
    html`<li key=${card.id}>
      <button type="button" class="line" onClick=${() => onChoose(card.id)}>
        <span><strong>${card.plate}</strong><span class="muted">${[card.order_id, card.vehicle].filter(Boolean).join(" · ")}</span></span>
        <span>
          ${card.repairs.map(repairName).join(t("workshop.comma"))}
          <span class="muted">${[card.bay && t("workshop.inBay", card), ...card.waits.map((wait) => wait.technician)].filter(Boolean).join(" · ")}</span>
        </span>
        <span class="end"><${Standing} card=${card} /><${Promised} card=${card} /></span>
      </button>
    </li>`;

  return html`<div class="sheet">
    <header class="spread"><h1>${t("page.workshop")}</h1><a class="as-button" href="chat#pack=workshop&new=1">${t("workshop.newJob")}</a></header>
    <${Problem} error=${error} />
    ${data.bays.length === 0 && html`<p class="empty">${t("workshop.noData")}</p>`}
    ${["bays", "technicians"].map(
      (kind) => data[kind].length > 0 && html`<section aria-label=${t(`workshop.${kind}`)}><h4>${t(`workshop.${kind}`)}</h4><ul class="tiles">${data[kind].map(tile)}</ul></section>`,
    )}
    <section class="stack" aria-label=${t("workshop.orders")}>
      <${Field} type="search" label=${t("workshop.orders")} placeholder=${t("workshop.search")} value=${about} onValue=${setAbout} maxlength="200" />
      ${data.cards.length ? html`<ul class="lines">${data.cards.map(row)}</ul>` : html`<p class="empty">${t(about ? "workshop.noneFound" : "workshop.noOrders")}</p>`}
      ${data.more > 0 && html`<p class="notice">${t("workshop.more", data)}</p>`}
    </section>
  </div>`;
}

function Jobs({ only }) {
  const me = useMe();
  const { data, error, reload } = useLoad(query("workshop/jobs"), { every: REFRESH_MS });
  const [sent, setSent] = useState();
  if (!data) return html`<${Loading} error=${error} />`;
  const cards = data.cards.filter(({ id }) => !only || id === only);
  function onReport(card, outcome) {
    setSent(t("workshop.sent", { plate: card.plate, outcome }));
    return reload();
  }
  return html`<div class=${only ? "stack" : "sheet narrow"}>
    ${!only && html`<h1>${t("workshop.myJobs")}</h1>`}
    <${Problem} error=${error} />
    ${sent && html`<p class="outcome" data-state="done" role="status">${sent}</p>`}
    ${cards.map((card) => html`<article class="card" key=${card.id}><${Heading} card=${card} /><${Work} card=${card} onReport=${(outcome) => onReport(card, outcome)} /></article>`)}
    ${cards.length === 0 && html`<p class="empty">${t(data.is_on_file ? "workshop.noJobs" : "workshop.notOnFile", me)}</p>`}
  </div>`;
}
