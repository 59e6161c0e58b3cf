// How the desk is doing: its figures, their charts, and the questions that went unanswered.

import { place } from "../api.js";
import { addPhrases, duration, money, number, t } from "../words.js";
import { ByDay, Counts } from "./charts.js";
import { DraftRates } from "./draft-rates.js";
import { Gaps } from "./gaps.js";
import { causeName, outcomeName, OUTCOMES } from "./outcomes.js";
import { addStyles, html, Loading, Problem, useLoad, useState } from "./ui.js";

await addStyles(new URL("insights.css", import.meta.url));

addPhrases({
  "insights.period": ["Period", "时间范围"],
  "insights.today": ["Today", "今天"],
  "insights.days": ["Last {days} days", "最近 {days} 天"],
  "insights.zone": ["Days are by the shop's clock ({time_zone}).", "日期按店铺时区（{time_zone}）计算。"],
  "insights.nothing": ["None in this period.", "这段时间内没有记录。"],
  "insights.conversations": ["Resolved with no person", "无人工介入即解决"],
  "insights.ofAll": ["{resolved} of {all} conversations", "{all} 个对话中的 {resolved} 个"],
  "insights.handovers": ["Hand-overs by cause", "转人工原因"],
  "insights.staffReply": ["Staff reply in {median} (median)", "人工首次回复用时 {median}（中位数）"],
  "insights.ratings": ["Ratings", "评分"],
  "insights.ratingCount": ["of 5 · given: {count}", "满分 5 分 · 共 {count} 个评分"],
  "insights.score": ["{score} of 5", "{score} 分"],
  "insights.reply": ["Time to reply", "回复用时"],
  "insights.slowest": ["median · 95% within {p95}", "中位数 · 95% 在 {p95} 以内"],
  "insights.median": ["Median", "中位数"],
  "insights.p95": ["95% within", "95% 不超过"],
  "insights.staffMedian": ["Staff's median", "人工中位数"],
  "insights.money": ["Money returned", "已退还金额"],
  "insights.payments": ["Payments: {count}", "共 {count} 笔"],
  "insights.credit": ["{amount} as store credit", "其中 {amount} 退至余额"],
  "insights.cost": ["Model cost", "模型费用"],
  "insights.calls": ["Calls: {calls} · tokens: {tokens}", "{calls} 次调用 · {tokens} token"],
  "insights.noPrices": ["A model has no prices set", "有模型未设置单价"],
  "insights.tokens": ["Tokens", "Token 数"],
});

const PERIODS = [1, 7, 30, 90];
const REFRESH_MS = 60_000;

const Card = ({ title, figure, note, wide, children }) =>
  html`<section class="card ${wide ? "wide" : ""}" aria-label=${title}>
    <header>
      <h2>${title}</h2>
      ${figure && html`<p><strong class="figure">${figure}</strong> <span class="muted">${note}</span></p>`}
    </header>
    ${figure ? children : html`<p class="empty">${t("insights.nothing")}</p>`}
  </section>`;

function Conversations({ conversations, resolved, resolved_rate, outcomes, by_day }) {
  const title = t("insights.conversations");
  const series = Object.entries(OUTCOMES).map(([outcome, state]) => ({ name: outcomeName(outcome), state, of: (day) => day.outcomes[outcome] }));
  const key = ([outcome, state]) =>
    html`<li data-state=${state}>
      <a href="runs#${new URLSearchParams({ outcome, from: by_day[0].date })}">${outcomeName(outcome)}</a> ${number(outcomes[outcome])}
    </li>`;
  const note = t("insights.ofAll", { resolved: number(resolved), all: number(conversations) });
  return html`<${Card} wide title=${title} figure=${conversations > 0 && `${Math.round(100 * resolved_rate)}%`} note=${note}>
    <ul class="key">${Object.entries(OUTCOMES).map(key)}</ul>
    <${ByDay} title=${t("page.runs")} days=${by_day} series=${series} />
  <//>`;
}

function Handovers({ handovers }) {
  const rows = Object.entries(handovers).map(([cause, count]) => [causeName(cause), count]);
  const total = rows.reduce((sum, [, count]) => sum + count, 0);
  return html`<${Card} title=${t("insights.handovers")} figure=${total > 0 && number(total)}><${Counts} rows=${rows} state="handed_off" /><//>`;
}

function Ratings({ ratings: { count, mean, scores } }) {
  const rows = [5, 4, 3, 2, 1].map((score) => [t("insights.score", { score }), scores[score]]);
  const note = t("insights.ratingCount", { count: number(count) });
  return html`<${Card} title=${t("insights.ratings")} figure=${mean?.toFixed(1)} note=${note}><${Counts} rows=${rows} state="done" /><//>`;
}

function TimeToReply({ agent_reply, staff_reply, by_day }) {
  const title = t("insights.reply");
  const series = [
    { name: t("insights.median"), state: "done", of: (day) => day.agent_reply.median_ms },
    { name: t("insights.p95"), of: (day) => day.agent_reply.p95_ms },
    { name: t("insights.staffMedian"), of: (day) => day.staff_reply.median_ms },
  ];
  const note = agent_reply.count > 0 && t("insights.slowest", { p95: duration(agent_reply.p95_ms) });
  const figure = agent_reply.count > 0 ? duration(agent_reply.median_ms) : staff_reply.count > 0 && "—";
  return html`<${Card} title=${title} figure=${figure} note=${note}>
    <${ByDay} title=${title} days=${by_day} series=${series} spell=${duration} />
    ${staff_reply.count > 0 && html`<p class="muted">${t("insights.staffReply", { median: duration(staff_reply.median_ms) })}</p>`}
  <//>`;
}

function Money({ returned: { currency, amount, as_store_credit, count }, by_day }) {
  const title = `${t("insights.money")} (${currency})`;
  const spell = (value) => money(value, currency, { trailingZeroDisplay: "stripIfInteger" });
  const series = [{ name: title, state: "waiting", of: (day) => day.money_returned.find((one) => one.currency === currency)?.amount ?? 0 }];
  const notes = [t("insights.payments", { count: number(count) }), Number(as_store_credit) > 0 && t("insights.credit", { amount: spell(as_store_credit) })];
  return html`<${Card} title=${title} figure=${money(amount, currency)} note=${notes.filter(Boolean).join(" · ")}>
    <${ByDay} title=${title} days=${by_day} series=${series} spell=${spell} />
  <//>`;
}

/** Without prices, the chart is of tokens. */
function Cost({ model_cost, cost_currency, model_calls, tokens, by_day }) {
  const isPriced = model_cost !== null;
  const title = t(isPriced ? "insights.cost" : "insights.tokens");
  const priced = (value) => money(value, cost_currency, Number(value) < 1 ? { maximumFractionDigits: 6 } : {});
  const series = [{ name: title, state: "model", of: (day) => (isPriced ? day.model_cost : day.tokens) }];
  const note = t("insights.calls", { calls: number(model_calls), tokens: number(tokens) });
  return html`<${Card} title=${t("insights.cost")} figure=${model_calls > 0 && (isPriced ? priced(model_cost) : t("insights.noPrices"))} note=${note}>
    <${ByDay} title=${title} days=${by_day} series=${series} spell=${isPriced ? priced : number} />
  <//>`;
}

export function Page() {
  const [days, setDays] = useState(PERIODS.find((one) => one === Number(place.get("days"))) ?? 7);
  const { data, error, isFresh, reload } = useLoad(`insights?days=${days}`, { every: REFRESH_MS });
  const drafts = useLoad(`drafts/rates?days=${days}`, { every: REFRESH_MS });
  function choose({ target }) {
    place.set("days", target.value);
    setDays(Number(target.value));
  }
  return html`<main class="insights">
    <div class="sheet">
      <header class="spread">
        <h1>${t("page.insights")}</h1>
        <select aria-label=${t("insights.period")} value=${days} onChange=${choose}>
          ${PERIODS.map((days) => html`<option value=${days}>${t(days === 1 ? "insights.today" : "insights.days", { days })}</option>`)}
        </select>
      </header>
      ${data
        ? html`<${Problem} error=${error} />
            <div class="charts" aria-busy=${!isFresh || undefined}>
              <${Conversations} ...${data} />
              <${Gaps} topics=${data.unanswered} total=${data.unanswered_questions} onChange=${reload} />
              <${Handovers} ...${data} />
              <${DraftRates} rates=${drafts.data} Card=${Card} />
              <${Ratings} ...${data} />
              <${TimeToReply} ...${data} />
              <${Cost} ...${data} />
              ${data.money_returned.map((one) => html`<${Money} key=${one.currency} returned=${one} by_day=${data.by_day} />`)}
              ${data.money_returned.length === 0 && html`<${Card} title=${t("insights.money")} />`}
            </div>
            <p class="muted">${t("insights.zone", data)}</p>`
        : html`<${Loading} error=${error} />`}
    </div>
  </main>`;
}
