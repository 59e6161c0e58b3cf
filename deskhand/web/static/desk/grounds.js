// What staff go by in an action: the sum, the customer's words and files, the evidence and the conversation.

import { evidence, fieldName } from "../facts.js";
import { fileList } from "../files.js";
import { addPhrases, capital, money, t, term } from "../words.js";
import { Asked } from "./customer.js";
import { EarlierTalk } from "./handover.js";
import { Built, html, useMe } from "./ui.js";

addPhrases({
  "grounds.sum": ["How the amount was reached", "金额构成"],
  "grounds.total": ["Total", "合计"],
  "grounds.said": ["What they said", "顾客原话"],
  "grounds.conditions": ["What they agreed to", "顾客已确认的条件"],
  "grounds.foundBy": ["What {name} said of the goods", "{name} 对退货商品的记录"],
  "grounds.evidence": ["Evidence", "判定依据"],
  "grounds.run": ["See the run", "查看运行记录"],
  "grounds.note": ["Note, for the record", "备注（顾客不可见）"],
});

export const Part = ({ title, children }) => html`<section><h4>${title}</h4>${children}</section>`;

export const Note = ({ value, onValue, ...rest }) =>
  html`<input data-key="r" maxlength="2000" placeholder=${t("grounds.note")} aria-label=${t("grounds.note")} value=${value} onInput=${({ target }) => onValue(target.value)} ...${rest} />`;

function Sum({ action: { pack, verdict, to_customer, currency, settled_with } }) {
  const parts = Object.entries(verdict.inputs.parts ?? {}).sort(([, a], [, b]) => Math.abs(b) - Math.abs(a));
  if (!parts.length && "worth" in verdict.inputs && verdict.inputs.goods.length) parts.push(["price", to_customer]);
  if (!parts.length || !Number(to_customer)) return null;
  const line = (name, amount) => html`<div><dt>${name}</dt><dd>${money(amount, currency)}</dd></div>`;
  return html`<${Part} title=${t("grounds.sum")}>
    <dl class="sum-parts">
      ${parts.map(([name, amount]) => line(fieldName(pack, name), amount))}
      ${line([t("grounds.total"), settled_with].filter(Boolean).join(" · "), to_customer)}
    </dl>
  <//>`;
}

export function Grounds({ item, onOpen }) {
  const { action, conditions } = item;
  const { pack, receipt, messages, attachments, verdict } = action;
  const { parts, ...inputs } = verdict.inputs;
  const isServing = useMe().may("serve");
  return html`<${Asked} mandate=${action.mandate} />
    <${Sum} action=${action} />
    ${messages.length > 0 && html`<${Part} title=${t("grounds.said")}>${messages.map((text) => html`<blockquote class="typed">${text}</blockquote>`)}<//>`}
    ${conditions.length > 0 && html`<${Part} title=${t("grounds.conditions")}>${conditions.map((words) => html`<p>${capital(words)}</p>`)}<//>`}
    ${receipt &&
    html`<${Part} title=${t("grounds.foundBy", { name: receipt.by })}>
      <p>${term(pack, ["outcome"], receipt.outcome)}</p>
      ${receipt.note && html`<blockquote class="typed">${receipt.note}</blockquote>`}
    <//>`}
    ${attachments.length > 0 && html`<${Part} title=${t("files.title")}><${Built} by=${() => fileList(attachments)} of=${[attachments.length]} /><//>`}
    <details open=${item.kind === "claim"}>
      <summary>${t("grounds.evidence")}</summary>
      <${Built} by=${() => evidence(pack, inputs)} of=${[action.terms]} />
      ${isServing && html`<a href="runs#${new URLSearchParams({ request: action.request_id })}">${t("grounds.run")}</a>`}
    </details>
    ${isServing && html`<${EarlierTalk} conversationId=${item.conversation_id} onOpen=${onOpen} />`}`;
}
