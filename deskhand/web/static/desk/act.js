// A form for acting on a customer's behalf, with a preview of what it would do.

import { newId, post } from "../api.js";
import { addPhrases, capital, t } from "../words.js";
import { Button, Dialog, Field, Form, html, Problem, query, useAttempt, useEffect, useKept, useSettled, useState } from "./ui.js";

addPhrases({
  "act.preview": ["Preview", "预览"],
  "act.fillIn": ["Fill in the form to see what it comes to.", "填写后即可查看办理结果。"],
  "act.back": ["to the customer", "退给顾客"],
  "act.due": ["the customer pays", "顾客需支付"],
  "act.amountLike": ["A figure such as 1250 or 12.50", "请输入数字，如 1250 或 12.50"],
  "act.howMany": ["How many of {label}", "{label} 的数量"],
  "act.swapFor": ["Swap {label} for", "{label} 换为"],
  "act.keep": ["The customer sends nothing back", "顾客无需寄回商品"],
  "act.override": ["Make an exception to the policy", "作为政策之外的特例办理"],
  "act.agreed": ["The customer has agreed to pay this", "顾客已同意支付这笔费用"],
  "act.reason": ["Reason (the customer never sees it)", "理由（顾客不可见）"],
  "act.allow": ["Within policy", "符合政策"],
  "act.refuse": ["Refused", "无法办理"],
  "act.needsSupervisor": ["Waits for a supervisor", "需等待主管审批"],
  "act.needsYou": ["Needs approval, which you give by going ahead", "需要审批，提交即视为您已批准"],
  "act.task": ["It becomes a task in the inbox, to carry out in the shop's own system.", "提交后将生成一项待办任务，需在店铺系统中办理。"],
  "act.goods": ["It is carried out once the goods are back.", "收到退回的商品后才会办理。"],
  "act.replaces": ["It replaces {what}.", "将取代：{what}。"],
  "act.conditions": ["The conditions, in which “you” is the customer:", "办理条件（以对顾客的口吻表述）："],
  "act.ask": ["Ask a supervisor", "提交主管审批"],
  "act.approve": ["Approve and go ahead", "批准并办理"],
  "act.go": ["Go ahead", "确认办理"],
  "act.finish": ["Finish", "完成"],
  "act.now.running": ["It is being carried out…", "正在办理…"],
  "act.now.done": ["Done. The customer is told.", "已办理，顾客会收到通知。"],
  "act.now.awaiting_approval": ["It waits for a supervisor.", "正在等待主管审批。"],
  "act.now.goods": ["It waits for the goods. The customer is told how to send them.", "等待商品退回，顾客会收到寄回说明。"],
  "act.now.task": ["It is now a task in the inbox, for staff to carry out.", "已生成待办任务，需由工作人员办理。"],
});

const TONES = { allow: "done", supervisor: "waiting", refuse: "refused" };

const Amount = ({ amount, to_customer }) =>
  Number(to_customer) !== 0 && html`<p class="amount"><strong>${amount}</strong><span class="muted">${t(to_customer < 0 ? "act.due" : "act.back")}</span></p>`;

const Parts = ({ parts }) =>
  parts.length > 0 && html`<ul class="lines">${parts.map(({ label, value }) => html`<li><span>${capital(label)}</span><span>${value}</span></li>`)}</ul>`;

/** A lone unit is taken as chosen. Of several, staff pick. */
const countOf = (input, unit, counts) => Math.min(unit.most, Math.max(0, Math.trunc(counts?.[unit.value] ?? (input.values.length === 1 && unit.most === 1)) || 0));

const pickOf = (values, picked) => (values.find(({ value }) => value === picked) ?? values[0]).value;

// A number field would drop the comma of "12,50". "1,250" could mean two things, and is refused.
const AMOUNT = " *([0-9]+([.][0-9]*)?|[.][0-9]+|[0-9]+,[0-9]{1,2}) *";
const amountOf = (text = "") => (new RegExp(`^${AMOUNT}$`).test(text) ? text.trim().replace(",", ".") : "");

/** The tool's arguments, or null while the form lacks something. */
function argsOf(form, typed) {
  const args = { ...form.args };
  for (const input of form.inputs) {
    const given = typed[input.name];
    if (input.kind === "choice") args[input.name] = pickOf(input.values, given);
    if (input.kind === "amount") args[input.name] = amountOf(given);
    if (input.kind === "units") {
      const units = input.values.flatMap((unit) => Array(countOf(input, unit, given)).fill(unit));
      args[input.name] = units.map(({ value }) => value);
      if (input.swaps_name) args[input.swaps_name] = units.map(({ value, swaps }) => pickOf(swaps, typed[input.swaps_name]?.[value]));
    }
    if (!args[input.name].length || (input.kind === "amount" && !(args[input.name] > 0))) return null;
  }
  return args;
}

const options = (values) => values.map(({ value, label }) => html`<option value=${value}>${label}</option>`);

const Tick = ({ label, checked, onValue, ...rest }) =>
  html`<label class="choice"><input type="checkbox" checked=${Boolean(checked)} onChange=${({ target }) => onValue(target.checked)} ...${rest} />${label}</label>`;

function Units({ input, typed, set }) {
  const setOf = (name, unit) => (value) => set(name)({ ...typed[name], [unit.value]: value });
  const row = (unit) => {
    const [count, setCount] = [countOf(input, unit, typed[input.name]), setOf(input.name, unit)];
    return html`<div key=${unit.value} class="unit">
      ${unit.most === 1
        ? html`<${Tick} label=${unit.label} checked=${count} onValue=${setCount} />`
        : html`<label class="choice">
            <input type="number" min="0" max=${unit.most} value=${count || ""} placeholder="0" aria-label=${t("act.howMany", unit)} onInput=${({ target }) => setCount(target.value)} />
            ${unit.label} <span class="muted">/ ${unit.most}</span>
          </label>`}
      ${input.swaps_name &&
      html`<select aria-label=${t("act.swapFor", unit)} disabled=${!count} value=${pickOf(unit.swaps, typed[input.swaps_name]?.[unit.value])} onInput=${({ target }) => setOf(input.swaps_name, unit)(target.value)}>
        ${options(unit.swaps)}
      </select>`}
    </div>`;
  };
  return html`<fieldset class="units"><legend>${input.label}</legend>${input.values.map(row)}</fieldset>`;
}

function Input({ input, typed, set }) {
  const { name, kind, label, values } = input;
  if (kind === "units") return html`<${Units} input=${input} typed=${typed} set=${set} />`;
  if (kind === "choice") return html`<${Field} as="select" label=${label} value=${pickOf(values, typed[name])} onValue=${set(name)}>${options(values)}<//>`;
  return html`<${Field} label=${label} value=${typed[name] ?? ""} onValue=${set(name)} inputmode="decimal" pattern=${AMOUNT} title=${t("act.amountLike")} required autofocus />`;
}

/** The preview of `wish`. `isFresh` is false while it is still that of an earlier one. */
function usePreview(wish) {
  const wanted = JSON.stringify(wish);
  const settled = useSettled(wanted);
  const [state, setState] = useState({});
  const [round, again] = useState();
  useEffect(() => {
    let isWanted = true;
    const keep = (outcome) => isWanted && setState({ ...outcome, of: settled, round });
    if (settled === "null") keep({});
    else post(query("acts/preview"), JSON.parse(settled)).then((preview) => keep({ preview }), (error) => keep({ error }));
    return () => (isWanted = false);
  }, [settled, round]);
  return { ...state, isFresh: state.of === wanted && state.round === round, reload: () => again({}) };
}

function Preview({ preview }) {
  const { outcome, waits, summary, explanation, conditions, replaces } = preview;
  const verdict = outcome !== "supervisor" ? outcome : waits.includes("supervisor") ? "needsSupervisor" : "needsYou";
  return html`<div class="spread"><p>${capital(summary)}</p><${Amount} ...${outcome === "refuse" ? { to_customer: 0 } : preview} /></div>
    ${outcome !== "refuse" && html`<${Parts} ...${preview} />`}
    <p class="outcome" data-state=${TONES[outcome]}><strong>${t(`act.${verdict}`)}</strong> ${explanation && html`<span>${explanation}</span>`}</p>
    ${waits.filter((wait) => wait !== "supervisor").map((wait) => html`<p>${t(`act.${wait}`)}</p>`)}
    ${replaces.map((what) => html`<p>${t("act.replaces", { what })}</p>`)}
    ${outcome !== "refuse" && conditions.length > 0 &&
    html`<figure class="muted"><figcaption>${t("act.conditions")}</figcaption><blockquote>${conditions.join(" ")}</blockquote></figure>`}`;
}

function Outcome({ action, onClose }) {
  const { state, waits_for, summary } = action;
  const now = state === "awaiting_report" ? waits_for : state;
  return html`<p>${capital(summary)}</p>
    <p class="outcome" role="status" data-state=${state}>${t(`act.now.${now}`, {}, t(`state.${state}`, {}, state))}</p>
    <${Button} kind="primary" onPress=${onClose}>${t("act.finish")}<//>`;
}

const EMPTY = {};

export function ActDialog({ form, card, customerId, pack, conversationId, latest, onChange, onClose }) {
  // The request's id is kept with what was typed, so that sending it again after a reload pays once.
  const [kept, keep] = useKept(`act.${card.resource}.${form.tool}`, EMPTY);
  const [made, setMade] = useState();
  const [agreedTo, agree] = useState();
  const { run, busy, error } = useAttempt();
  const typed = kept.typed ?? {};
  const change = (changes) => keep((before) => ({ ...before, ...changes }));
  const set = (name) => (value) => change({ typed: { ...typed, [name]: value } });

  const args = argsOf(form, typed);
  const wish = args && { customer_id: customerId, pack, tool: form.tool, args, override: Boolean(kept.override), waive_goods: Boolean(kept.keeps) };
  const { preview, error: problem, isFresh, reload } = usePreview(made ? null : wish);
  const isCharge = preview?.to_customer < 0;
  const isReady = isFresh && preview && preview.outcome !== "refuse";

  const submit = () =>
    run(async () => {
      if (!isReady) return;
      const request_id = kept.request_id ?? newId();
      change({ request_id });
      const request = { ...wish, request_id, terms: preview.terms, reason: kept.reason, conversation_id: conversationId, customer_agreed: agreedTo === preview.terms };
      try {
        setMade(await post(query("acts"), request));
        keep(EMPTY);
      } catch (error) {
        if (error.status === 409) {
          change({ request_id: null });
          reload();
        }
        throw error;
      } finally {
        onChange();
      }
    });

  const go = preview?.outcome !== "supervisor" ? "go" : preview.waits.includes("supervisor") ? "ask" : "approve";
  return html`<${Dialog} title="${form.label} · ${card.title}" onClose=${onClose}>
    ${made
      ? html`<${Outcome} action=${latest.find(({ id }) => id === made.id) ?? made} onClose=${onClose} />`
      : html`<${Form} class="stack act" onSubmit=${submit} busy=${busy}>
          ${form.inputs.map((input) => html`<${Input} key=${input.name} input=${input} typed=${typed} set=${set} />`)}
          ${form.takes_goods && html`<${Tick} label=${t("act.keep")} checked=${kept.keeps} onValue=${(keeps) => change({ keeps })} />`}
          <${Field} as="textarea" label=${t("act.reason")} value=${kept.reason ?? ""} onValue=${(reason) => change({ reason })} maxlength="2000" required />
          <section class="preview" aria-label=${t("act.preview")} aria-live="polite" data-stale=${!isFresh || undefined}>
            ${preview ? html`<${Preview} preview=${preview} />` : problem ? html`<${Problem} error=${problem} />` : html`<p class="muted">${t("act.fillIn")}</p>`}
          </section>
          ${(kept.override || preview?.can_override) && html`<${Tick} label=${t("act.override")} checked=${kept.override} onValue=${(override) => change({ override })} />`}
          ${isCharge && html`<${Tick} label=${t("act.agreed")} checked=${agreedTo === preview.terms} onValue=${(yes) => agree(yes && preview.terms)} required />`}
          <${Problem} error=${error} />
          <button class="primary" disabled=${!isReady}>${t(`act.${go}`)}</button>
        <//>`}
  <//>`;
}
