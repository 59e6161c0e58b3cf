// The whole picture of a customer: their profile, their orders, and what was decided before.

import { addPhrases, capital, t, term, when } from "../words.js";
import { ActDialog } from "./act.js";
import { addStyles, Badge, Button, Field, Form, html, Loading, Pairs, Problem, query, useEffect, useLoad, useState } from "./ui.js";

await addStyles(new URL("customer.css", import.meta.url));

addPhrases({
  "customer.title": ["The customer", "顾客"],
  "customer.sameOrder": ["Also on this order", "该订单的其他申请"],
  "customer.requests": ["Requests", "申请记录"],
  "customer.otherRequests": ["Other requests", "其他申请"],
  "customer.more": ["{count} more", "另外 {count} 项"],
  "customer.nothing": ["No orders or requests.", "没有订单或申请记录。"],
  "customer.another": ["Another order's number", "其他订单号"],
  "customer.show": ["Show", "查看"],
  "customer.noSuch": ["This customer has no order {order}.", "该顾客没有订单 {order}。"],
  "customer.askedBy": ["Asked for by {by}", "由 {by} 代为申请"],
  "customer.approvedBy": ["Approved by {by}", "{by} 已批准"],
  "customer.rejectedBy": ["Rejected by {by}", "{by} 已驳回"],
  "customer.reportedBy": ["{by} reported: {outcome}", "{by} 反馈：{outcome}"],
  "customer.unverified": ["name not verified", "姓名未经验证"],
  "customer.agreedTo": ["Agreed to:", "已同意的条件："],
  "customer.agreedToPay": ["The customer agreed to the charge.", "顾客已同意付费。"],
});

const REFRESH_MS = 30_000; // a live shop is asked each time
const COMMIT_MS = 1000;

const pairs = (details) => details.map(({ label, value }) => [label, value]);

const Note = ({ who, at, words }) =>
  html`<p class="noted"><strong>${who}</strong> ${at && html`<span class="muted">${when(at)}</span>`} ${words && html`<q class="typed">${words}</q>`}</p>`;

export const Asked = ({ mandate }) =>
  mandate && html`<${Note} who=${t("customer.askedBy", mandate)} words=${mandate.reason} />${mandate.customer_agreed && html`<p>${t("customer.agreedToPay")}</p>`}`;

const Agreed = ({ conditions }) => conditions.length > 0 && html`<p><span class="muted">${t("customer.agreedTo")}</span> ${conditions.join(" ")}</p>`;

function Decided({ decision }) {
  if (!decision) return null;
  const by = decision.verified ? decision.by : `${decision.by} (${t("customer.unverified")})`;
  return html`<${Note} who=${t(decision.approve ? "customer.approvedBy" : "customer.rejectedBy", { by })} at=${decision.at} words=${decision.note} />`;
}

function Earlier({ action, pack }) {
  const { state, waits_for, summary, asked_at, message, explanation, receipt, report } = action;
  const reported = ({ by, outcome, note }) =>
    html`<${Note} who=${t("customer.reportedBy", { by, outcome: term(pack, ["outcome"], outcome) })} words=${note} />`;
  return html`<li class="earlier" data-state=${state}>
    <div class="spread">
      <span class="muted">${when(asked_at)}</span>
      <${Badge} state=${state}>${waits_for && t(`state.${waits_for}`, {}, t(`state.${state}`))}<//>
    </div>
    <p>${capital(summary)}</p>
    ${message && html`<blockquote class="typed">${message}</blockquote>`}
    ${explanation && html`<p class="muted">${explanation}</p>`}
    <${Agreed} ...${action} />
    <${Asked} ...${action} />
    <${Decided} ...${action} />
    ${[receipt, report].filter(Boolean).map(reported)}
  </li>`;
}

function History({ title, actions, pack, kind = "", most = Infinity }) {
  if (!actions.length) return null;
  const list = (some) => html`<ul>${some.map((action) => html`<${Earlier} key=${action.id} action=${action} pack=${pack} />`)}</ul>`;
  return html`<section class="card ${kind}" aria-label=${title}>
    <h3>${title}</h3>
    ${list(actions.slice(0, most))}
    ${actions.length > most && html`<details><summary>${t("customer.more", { count: actions.length - most })}</summary>${list(actions.slice(most))}</details>`}
  </section>`;
}

const Order = ({ card, onForm }) =>
  html`<section class="card" aria-label=${card.title}>
    <div class="spread"><h3>${card.title}</h3><${Badge} state="order">${capital(card.state)}<//></div>
    <ul class="lines">${card.lines.map(({ label, value }) => html`<li><span>${label}</span><span class="muted">${value}</span></li>`)}</ul>
    <dl class="evidence">${card.details.map(({ label, value }) => html`<div><dt>${label}</dt><dd>${value}</dd></div>`)}</dl>
    <div class="row">${card.forms.map((form) => html`<${Button} key=${form.tool} onPress=${() => onForm(form)}>${form.label}<//>`)}</div>
  </section>`;

function AnotherOrder({ onAsk }) {
  const [number, setNumber] = useState("");
  return html`<${Form} class="fields" onSubmit=${() => onAsk(number.trim())}>
    <${Field} label=${t("customer.another")} value=${number} onValue=${setNumber} maxlength="128" required />
    <button class="plain">${t("customer.show")}</button>
  <//>`;
}

function Picture({ customerId, pack, conversationId, actionId, order, standing }) {
  const [record, setRecord] = useState(order);
  const [acting, setActing] = useState();
  const path = query(`customers/${encodeURIComponent(customerId)}`, { pack, action_id: actionId, record });
  const { data, error, isFresh, reload } = useLoad(path, { every: REFRESH_MS });
  useEffect(() => void (data && reload()), [standing]); // the open action has moved on
  useEffect(() => {
    const timer = data?.actions.some(({ state }) => state === "running") && setTimeout(reload, COMMIT_MS);
    return () => clearTimeout(timer);
  }, [data]);
  if (!data) return html`<${Loading} error=${error} />`;

  const { name, profile, problem, focus, cards, actions } = data;
  const onFocus = ({ resource }) => resource === focus;
  const isMeant = (card) => onFocus(card) || card.resource === data.named;
  const orders = (some) => some.map((card) => html`<${Order} key=${card.resource} card=${card} onForm=${(form) => setActing({ form, card })} />`);
  const others = html`<${History} title=${t(focus ? "customer.otherRequests" : "customer.requests")} actions=${actions.filter((one) => !onFocus(one))} pack=${pack} most=${2} />`;
  return html`<section class="customer" aria-label=${t("customer.title")}>
    <${History} title=${t("customer.sameOrder")} kind="same-order" actions=${actions.filter((one) => onFocus(one) && one.id !== actionId)} pack=${pack} />
    <section class="card">
      <h2>${name ?? customerId} ${name && html`<span class="muted">${customerId}</span>`}</h2>
      ${profile.length > 0 && html`<${Pairs} rows=${pairs(profile)} />`}
      ${!problem && !cards.length && !actions.length && html`<p class="muted">${t("customer.nothing")}</p>`}
      <${Problem} error=${error ?? (problem && { message: problem })} />
    </section>
    ${data.has_more && html`<${AnotherOrder} onAsk=${setRecord} />`}
    ${record && isFresh && !data.named && !problem && html`<p class="muted" role="status">${t("customer.noSuch", { order: record })}</p>`}
    ${orders(cards.filter(isMeant))} ${others} ${orders(cards.filter((card) => !isMeant(card)))}
    ${acting &&
    html`<${ActDialog} ...${acting} customerId=${customerId} pack=${data.pack} conversationId=${conversationId} latest=${actions} onChange=${reload} onClose=${() => setActing()} />`}
  </section>`;
}

/** Keyed, so that one customer's orders and forms never stand under another's item. */
export const Customer = ({ standing, ...whose }) => whose.customerId && html`<${Picture} key=${JSON.stringify(whose)} standing=${standing} ...${whose} />`;
