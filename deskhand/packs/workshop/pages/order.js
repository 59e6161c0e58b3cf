// One order or quote, with all that an adviser can do about it.

import { newId, post } from "../../static/api.js";
import { Button, html, Loading, Pairs, Problem, query, useAttempt, useEffect, useLoad, useState } from "../../static/desk/ui.js";
import { capital, language, money, t } from "../../static/words.js";
import { Heading, REFRESH_MS, Work } from "./card.js";
import { Paper } from "./paper.js";
import { Further } from "./reports.js";

export function Order({ id, onMove, onBack }) {
  const { data, error: loadError, reload } = useLoad(query("workshop/order", { id }), { every: REFRESH_MS });
  const { run, busy, error } = useAttempt();
  const [paper, setPaper] = useState();
  const [further, setFurther] = useState();
  const card = data?.card;
  useEffect(() => void (card && card.id !== id && onMove?.(card.id)), [card?.id]); // a quote has become an order
  const back = onBack && html`<${Button} kind="quiet start" onPress=${onBack}>← ${t("workshop.back")}<//>`;
  if (!card || loadError?.status === 404) return html`${back}<${Loading} error=${loadError} />`;
  if (paper) return html`<${Paper} kind=${paper} sheet=${data} onBack=${() => setPaper()} />`;

  const act = (work) => run(() => work().finally(reload));
  const answer = ({ conversation_id, action_id, terms }, verb) =>
    act(async () => {
      const { offers } = await post(`conversations/${encodeURIComponent(conversation_id)}/messages`, { [verb]: action_id, terms, request_id: newId() });
      if (offers.some((again) => again.action_id === action_id && again.terms !== terms)) throw new Error(t("workshop.changed"));
      if (verb === "decline" && !card.order_id) onBack?.();
    });
  const resume = () =>
    act(async () => {
      const { status, reply } = await post("workorder/resume", { order_id: card.id, repairs: further ?? [], language });
      if (status !== "needs_confirmation") throw new Error(reply);
      setFurther();
    });
  const stop = () => confirm(t("workshop.reallyStop", card)) && act(() => post(`work/${card.id}/stop`));
  const handOver = () => confirm(t("workshop.reallyHandOver", card)) && act(() => post("workshop/hand-over", { order_id: card.id }));

  const offers = card.waits.filter(({ kind }) => kind === "offer");
  const offer = (wait) =>
    html`<div class="verdict stack" key=${wait.action_id + wait.terms}>
      <div>
        <h4>${t("workshop.awaitsOwner")}</h4>
        <p>${capital(wait.summary)}</p>
        <p>${Number(wait.amount) > 0 && html`<strong>${money(wait.amount, card.currency)}</strong>${t("workshop.fullStop")}`}${wait.explanation}</p>
        ${card.order_id && wait.finding && html`<blockquote class="typed">${wait.finding}</blockquote>`}
      </div>
      <div class="row">
        <${Button} kind="primary" onPress=${() => answer(wait, "confirm")}>${t("workshop.agree")}<//>
        <${Button} onPress=${() => answer(wait, "decline")}>${t("workshop.decline")}<//>
      </div>
    </div>`;
  const isStopped = card.standing === "stopped";
  const hasEnded = isStopped || ["ready", "collected"].includes(card.standing);
  const passed = card.inspections.findLast(({ outcome }) => outcome === "passed");
  return html`${back}
    <article class="card" aria-busy=${busy}>
      <${Heading} card=${card} />
      ${card.stop && html`<p class="outcome" data-state="failed">${card.stop}</p>`}
      ${card.waits.map(({ kind, explanation }) => kind === "queued" && html`<p class="outcome" data-state="queued">${explanation}</p>`)}
      <${Work} card=${card} onReport=${reload} />
      ${offers.map(offer)}
      <${Pairs}
        rows=${[
          [t("workshop.quoted"), money(card.quoted, card.currency)],
          hasEnded && [t("workshop.due"), money(card.due, card.currency)],
          [t("workshop.inspectedBy"), passed?.inspector],
          [t("workshop.handedOverBy"), card.handed_over_by],
        ]}
      />
      ${further && isStopped && html`<${Further} card=${card} picked=${further} onPick=${setFurther} />`}
      <${Problem} error=${error ?? loadError} />
      <div class="row">
        ${isStopped && !offers.length && html`<${Button} kind="primary" onPress=${resume}>${t("workshop.resume")}<//>`}
        ${isStopped && !offers.length && !further && html`<${Button} onPress=${() => setFurther([])}>${t("workshop.addWork")}<//>`}
        ${hasEnded && !card.collected_at && html`<${Button} kind=${isStopped ? "plain" : "primary"} onPress=${handOver}>${t("workshop.handOver")}<//>`}
        <${Button} onPress=${() => setPaper("quote")}>${t("workshop.printQuote")}<//>
        ${hasEnded && html`<${Button} onPress=${() => setPaper("report")}>${t("workshop.printReport")}<//>`}
        ${card.waits.length > offers.length && html`<${Button} kind="danger" onPress=${stop}>${t("workshop.stop")}<//>`}
      </div>
    </article>`;
}
