// A supervisor's items: an action to approve, and a write whose outcome is unknown.

import { post } from "../api.js";
import { addPhrases, money, relative, t } from "../words.js";
import { Grounds, Note } from "./grounds.js";
import { Button, html, useAttempt, useKept, useMe, useState } from "./ui.js";

addPhrases({
  "approval.why": ["Why it needs a supervisor", "需要主管审批的原因"],
  "approval.rejectedBefore": ["{by} rejected an earlier request on {name}, {time}.", "{by} 曾于{time}驳回 {name} 的申请。"],
  "approval.rule": ["Rule {rule} · policy {version}", "规则 {rule} · 政策版本 {version}"],
  "approval.notAsDescribed": ["The goods that came are not as described. Approve it in full, or reject it.", "退回的商品与描述不符。请全额批准或驳回。"],
  "approval.atOnce": ["Go ahead at once, and let the customer keep the goods", "立即办理，顾客无需寄回商品"],
  "approval.approve": ["Approve", "批准"],
  "approval.reject": ["Reject", "驳回"],
  "approval.changed": ["This has changed since you opened it.", "该事项在您打开后发生了变化。"],
  "approval.reread": ["I have read it again", "我已重新阅读"],
  "approval.notYours": ["A supervisor decides this.", "此事项需由主管决定。"],
  "doubt.lookUp": [
    "The backend may or may not have made this. Look it up there. If only a part was made, such as a cancellation's refund, finish the rest there. Then record what you find. The customer is told.",
    "无法确定后台系统是否已执行此操作。请到该系统中核实。如果只完成了一部分，例如已退款但订单未取消，请先在该系统中完成其余部分，再记录结果，随后会通知顾客。",
  ],
  "doubt.made": ["It was made", "已执行"],
  "doubt.notMade": ["It was not made", "未执行"],
});

/** Sends a verdict with its note, which is kept until the verdict has been taken. */
export function useVerdict(item, reload) {
  const [note, setNote] = useKept(`note.${item.id}`);
  const { run, busy, error } = useAttempt();
  const send = (path, body) => run(() => post(path, { ...body, note: note || null }).then(() => setNote("")).finally(reload));
  const noteBox = html`<${Note} value=${note} onValue=${setNote} />`;
  return { send, noteBox, busy, error };
}

const NotYours = () => html`<p class="notice">${t("approval.notYours")}</p>`;

export function Approval({ item, Frame, reload, onOpen }) {
  const { action, ending } = item;
  const { id, terms, verdict, receipt, to_customer, currency } = action;
  const { send, noteBox, busy, error } = useVerdict(item, reload);
  const [atOnce, setAtOnce] = useState(false);
  // What a press approves is what was on the screen when the item was opened.
  const standing = [terms, verdict.rule, receipt?.outcome].join();
  const [read, setRead] = useState(standing);
  const hasChanged = !ending && read !== standing;
  const decide = (approve) => () => send(`approvals/${id}`, { approve, terms, at_once: approve && atOnce });
  const amount = Number(to_customer) > 0 ? ` ${money(to_customer, currency)}` : "";
  const disabled = Boolean(ending) || hasChanged;

  const controls = html`${hasChanged &&
    html`<div class="verdict spread" role="alert">${t("approval.changed")}<${Button} onPress=${() => setRead(standing)}>${t("approval.reread")}<//></div>`}
    ${action.waits_for === "goods" && !receipt && !ending &&
    html`<label class="choice"><input type="checkbox" checked=${atOnce} onChange=${({ target }) => setAtOnce(target.checked)} />${t("approval.atOnce")}</label>`}
    <div class="controls" aria-busy=${busy}>
      ${noteBox}
      <${Button} kind="danger" data-key="x" disabled=${disabled} onPress=${decide(false)}>${t("approval.reject")}<//>
      <${Button} kind="primary" data-key="a" disabled=${disabled} onPress=${decide(true)}>${t("approval.approve")}${amount}<//>
    </div>`;
  return html`<${Frame} item=${item} error=${error} controls=${useMe().may("decide") ? controls : !ending && html`<${NotYours} />`}>
    ${item.rejections.map(({ by, at, note }) => html`<p class="problem">${t("approval.rejectedBefore", { by, name: action.name, time: relative(at) })} ${note}</p>`)}
    ${action.caution && html`<p class="problem">${action.caution}</p>`}
    <div class="verdict">
      <h4>${t("approval.why")}</h4>
      <p class="typed">${receipt?.outcome === "not_as_described" ? t("approval.notAsDescribed") : item.explanation}</p>
      <p class="muted">${t("approval.rule", { rule: verdict.rule, version: verdict.policy_version })}</p>
    </div>
    <${Grounds} item=${item} onOpen=${onOpen} />
  <//>`;
}

export function Doubt({ item, Frame, reload, onOpen }) {
  const { send, noteBox, busy, error } = useVerdict(item, reload);
  const settle = (was_made) => () => send(`actions/${item.action.id}/settle`, { was_made });
  const controls = html`<div class="controls" aria-busy=${busy}>
    ${noteBox}
    <${Button} data-key="x" disabled=${!item.entry} onPress=${settle(false)}>${t("doubt.notMade")}<//>
    <${Button} data-key="a" disabled=${!item.entry} onPress=${settle(true)}>${t("doubt.made")}<//>
  </div>`;
  return html`<${Frame} item=${item} error=${error} controls=${useMe().may("decide") ? controls : item.entry && html`<${NotYours} />`}>
    <div class="verdict"><p>${t("doubt.lookUp")}</p><p class="muted">${item.action.reason}</p></div>
    <${Grounds} item=${item} onOpen=${onOpen} />
  <//>`;
}
