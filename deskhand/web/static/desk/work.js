// An item that awaits a report: a return to receive, a task, a claim or a repair. Also a write that is held up.

import { addPhrases, t, term } from "../words.js";
import { useVerdict } from "./approval.js";
import { Grounds, Part } from "./grounds.js";
import { Button, html, Loading, packModules, useEffect, useKept, useMe, useState } from "./ui.js";

addPhrases({
  "work.arrived": ["Units that have come", "已收到的件数"],
  "work.ofUnits": ["of {count} · {label} · {sku}", "/ {count} 件 · {label} · {sku}"],
  "work.doTask": ["Do this in the shop's own system, then report it here.", "请在店铺系统中办理，然后在此反馈。"],
  "work.settledWith": ["The customer was told: {method}.", "已告知顾客的方式：{method}。"],
  "work.held": [
    "This should have been made by now. Deskhand keeps trying, and tells the customer when it is done. Do not make it by hand, or it may be made twice.",
    "此操作本应已经完成。Deskhand 会持续重试，完成后通知顾客。请勿手动办理，以免重复执行。",
  ],
  "work.heldRemedy": [
    "If an earlier write on the same order has an unknown outcome, settle that. Otherwise tell whoever runs Deskhand: the backend may be down or refusing its key, and the worker's log gives the cause.",
    "如果同一订单此前有结果待核实的操作，请先核实。否则请联系 Deskhand 的运维人员：后台系统可能不可用或拒绝了密钥，原因见 worker 日志。",
  ],
  "work.stop": ["Stop", "终止"],
  "work.reallyStop": ["Stop {name}, and release what it holds?", "终止 {name} 并释放其占用的资源？"],
  "work.reallyStopReturn": ["End return {number}? Nothing will be paid or exchanged.", "终止退货单 {number}？将不予退款或换货。"],
});

/** The first of a pack's pages that exports a `Pane`. Failing that, one that did not load may have had it. */
async function withPane(addresses) {
  const modules = await Promise.all(addresses.map((address) => import(address).catch((error) => ({ error }))));
  return modules.find(({ Pane }) => Pane) ?? modules.find(({ error }) => error) ?? {};
}

/** A pack that has pages of its own may draw its work itself, with the `Pane` that one of them exports. */
export function Repair(given) {
  const { item, Frame } = given;
  const [module, setModule] = useState(packModules[item.pack] ? null : {});
  useEffect(() => void (module || withPane(packModules[item.pack]).then(setModule)), []);
  if (module && !module.Pane && !module.error) return html`<${Work} ...${given} />`;
  return html`<${Frame} item=${item}>${module?.Pane ? html`<${module.Pane} action=${item.action} />` : html`<${Loading} error=${module?.error} />`}<//>`;
}

export const Held = ({ item, Frame, onOpen }) =>
  html`<${Frame} item=${item}>
    ${item.entry && html`<div class="verdict"><p>${t("work.held")}</p><p>${t("work.heldRemedy")}</p><p class="muted">${item.action.reason}</p></div>`}
    <${Grounds} item=${item} onOpen=${onOpen} />
  <//>`;

export function Work({ item, Frame, reload, onOpen }) {
  const { kind, action, entry } = item;
  const [me, { id, pack, name }] = [useMe(), action];
  const [{ awaits, goods }] = useState(action); // the buttons stay put when it goes on to its next wait
  const { send, noteBox, busy, error } = useVerdict(item, reload);
  const [counted, setCounted] = useKept(`units.${item.id}`, null);
  const countOf = ({ sku, count }) => counted?.[sku] ?? count;
  const units = goods.flatMap((one) => Array(Math.min(Math.max(0, parseInt(countOf(one)) || 0), one.count + 1)).fill(one.sku));
  const isAsExpected = goods.every((one) => Number(countOf(one)) === one.count);

  // What the boxes say decides, so a lowered count is never paid in full.
  const offered = awaits.filter((outcome) => outcome !== "received_in_part" && (outcome !== "waived" || me.may("decide")));
  const meant = (outcome) => (outcome === "received" && !isAsExpected ? "received_in_part" : outcome);
  const report = (outcome) => () => send(`work/${id}/report`, { outcome, items: outcome === "received_in_part" ? units : [] });
  const warning = kind === "return" ? t("work.reallyStopReturn", { number: action.return_number }) : t("work.reallyStop", { name });
  const canReport = entry && action.state === "awaiting_report";

  const controls = html`<div class="controls" aria-busy=${busy}>
    ${noteBox}
    ${["return", "repair"].includes(kind) && me.may("serve") &&
    html`<${Button} kind="danger" disabled=${!entry} onPress=${() => confirm(warning) && send(`work/${id}/stop`)}>${t("work.stop")}<//>`}
    ${offered.map(meant).map((outcome, place) =>
      html`<${Button} kind=${place ? "plain" : "primary"} data-key=${["a", "x"][place]} disabled=${!canReport} onPress=${report(outcome)}>${term(pack, ["outcome"], outcome)}<//>`,
    ).reverse()}
  </div>`;
  return html`<${Frame} item=${item} error=${error} controls=${controls}>
    ${kind === "task" && html`<p class="verdict">${t("work.doTask")} ${action.settled_with && t("work.settledWith", { method: action.settled_with })}</p>`}
    ${action.state === "queued" && html`<p class="verdict">${action.reason}</p>`}
    ${action.caution && html`<p class="problem">${action.caution}</p>`}
    ${kind === "return" &&
    html`<${Part} title=${t("work.arrived")}>
      ${goods.map((one) => html`<label class="choice">
        <input type="number" min="0" max=${one.count} disabled=${!entry} value=${countOf(one)} onInput=${({ target }) => setCounted({ ...counted, [one.sku]: target.value })} />
        ${t("work.ofUnits", one)}
      </label>`)}
    <//>`}
    <${Grounds} item=${item} onOpen=${onOpen} />
  <//>`;
}
