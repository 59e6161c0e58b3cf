// The quote and the final report, as the car's owner gets them. They hold no notes between staff.

import { Button, html, useEffect, useLoad, useRef } from "../../static/desk/ui.js";
import { capital, money, number, t, when } from "../../static/words.js";
import { repairName } from "./card.js";

export function Paper({ kind, sheet: { card, distance_unit, printed_at }, onBack }) {
  const shop = useLoad("shop").data;
  const isQuote = kind === "quote";
  const title = t(`workshop.paper.${kind}`);
  const top = useRef();
  useEffect(() => {
    top.current.scrollIntoView({ block: "nearest" });
    const before = document.title;
    document.title = [title, card.order_id, card.plate].filter(Boolean).join(" "); // a saved PDF is named after it
    return () => (document.title = before);
  }, [title]);

  const price = (amount) => money(amount, card.currency);
  const row = (name, quantity, amount, isPart) => html`<tr class=${isPart && "part"}><td>${name}</td><td>${quantity}</td><td>${amount}</td></tr>`;
  const rowsOf = (repair, isCharged = true, parts = repair.parts) => [
    row(repairName(repair), isCharged && t("workshop.hours", { hours: number(Number(repair.hours)) }), isCharged ? price(repair.labour) : t("workshop.toDo")),
    ...parts.map((part) => row(`${capital(part.name)} (${part.sku})`, `${part.quantity} × ${price(part.price)}`, price(part.amount), true)),
  ];
  const fitted = (repair) => repair.parts.filter(({ state }) => state === "fitted");
  const offers = isQuote && card.order_id ? card.waits.filter(({ kind, amount }) => kind === "offer" && Number(amount) > 0) : [];
  const extra = (wait) =>
    html`<tbody>
      <tr><th colspan="2">${t("workshop.paper.extra")}</th><th>${price(wait.amount)}</th></tr>
      ${wait.adds.length ? wait.adds.map((one) => rowsOf(one)) : row(capital(wait.summary))}
    </tbody>`;
  const passed = card.inspections.findLast(({ outcome }) => outcome === "passed");
  const wasRedone = card.inspections.some(({ outcome }) => outcome === "failed");
  const facts = [
    ["vehicle", `${card.plate} · ${card.vehicle}`],
    ["vin", card.vin],
    ["mileage", card.mileage !== null && t(`workshop.${distance_unit}`, { n: number(card.mileage) })],
    ["adviser", card.adviser],
    ["date", when(printed_at)],
    isQuote ? ["promised", card.promised_at && when(card.promised_at)] : ["collected", card.collected_at && when(card.collected_at)],
  ];
  return html`<div class="spread" ref=${top}>
      <${Button} kind="quiet" onPress=${onBack}>← ${card.order_id ?? card.plate}<//>
      <${Button} kind="primary" onPress=${() => print()}>${t("workshop.print")}<//>
    </div>
    <article class="paper">
      <header class="spread"><h1>${title} ${card.order_id}</h1><strong>${shop?.name}</strong></header>
      <dl>${facts.filter(([, value]) => value).map(([name, value]) => html`<div><dt>${t(`workshop.paper.${name}`)}</dt><dd>${value}</dd></div>`)}</dl>
      <table>
        <thead><tr>${["item", "quantity", "amount"].map((name) => html`<th>${t(`workshop.paper.${name}`)}</th>`)}</tr></thead>
        ${card.repairs.map((one) => html`<tbody>${isQuote ? rowsOf(one) : rowsOf(one, one.is_done, fitted(one))}</tbody>`)}
        ${offers.map(extra)}
        <tbody class="total"><tr><th colspan="2">${t(isQuote ? "workshop.paper.total" : "workshop.due")}</th><th>${price(isQuote ? card.quoted : card.due)}</th></tr></tbody>
      </table>
      ${isQuote
        ? html`<p>${t("workshop.paper.terms")}</p>`
        : html`<p>${passed ? t("workshop.paper.passed", { name: passed.inspector, time: when(passed.at) }) : t("workshop.paper.stopped")} ${passed && wasRedone && t("workshop.paper.redone")}</p>`}
      <p class="signature">${t(isQuote ? "workshop.paper.agreed" : "workshop.paper.received")}</p>
    </article>`;
}
