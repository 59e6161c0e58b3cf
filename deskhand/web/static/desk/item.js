// The open item: its heading, what its kind shows and offers, and the customer beside it.

import { post } from "../api.js";
import { addPhrases, capital, money, relative, t, term } from "../words.js";
import { Approval, Doubt } from "./approval.js";
import { Customer } from "./customer.js";
import { Draft } from "./draft.js";
import { HandOver } from "./handover.js";
import { Badge, Button, html, Loading, Problem, query, useAttempt, useEffect, useLoad, useMe, whose } from "./ui.js";
import { Held, Repair, Work } from "./work.js";

addPhrases({
  "item.back": ["← Inbox", "← 待办"],
  "item.toCustomer": ["to the customer", "退还顾客"],
  "item.fromCustomer": ["from the customer", "顾客补付"],
  "item.expires": ["expires {time}", "{time}过期"],
  "item.handle": ["Handle", "认领"],
  "item.release": ["Let go", "放回"],
  "item.takeFrom": ["Take from {name}", "从 {name} 处接手"],
  "ending.by": ["{how} by {name}", "{name}：{how}"],
  "ending.approved": ["Approved", "已批准"],
  "ending.given_back": ["Given back", "已交还"],
  "ending.with_agent": ["With the assistant", "由智能客服处理"],
  "ending.was_made": ["Recorded as made", "已记录为已执行"],
  "ending.was_not_made": ["Recorded as not made", "已记录为未执行"],
  "ending.erased": ["Erased", "已删除"],
});

const REFRESH_MS = 2000;

/**
 * Each gets the `item`; `Frame`, to wrap what it shows and hold its `controls`; `reload`, to call
 * once it has changed something; and `onOpen`, which opens another item by its id.
 */
const PANES = { approval: Approval, unknown: Doubt, held: Held, handover: HandOver, draft: Draft, claim: Work, return: Work, task: Work, repair: Repair };

export function endingWords({ how, by }) {
  const words = t(`ending.${how}`, {}, t(`state.${how}`, {}, term(null, ["outcome"], how)));
  return by ? t("ending.by", { how: words, name: by }) : words;
}

function Amount({ action: { to_customer, currency } }) {
  if (!currency || !Number(to_customer)) return null;
  const direction = to_customer.startsWith("-") ? "item.fromCustomer" : "item.toCustomer";
  return html`<p class="amount"><strong>${money(to_customer.replace("-", ""), currency)}</strong><span class="muted">${t(direction)}</span></p>`;
}

function Handling({ item: { id, entry }, reload }) {
  const { run, error } = useAttempt();
  const [me, handler] = [useMe().name, entry?.handler];
  const [verb, label] = handler === me ? ["release", "item.release"] : ["handle", handler ? "item.takeFrom" : "item.handle"];
  const press = () => run(() => post(`queue/${encodeURIComponent(id)}/${verb}`, { instead_of: handler }).finally(reload));
  return html`<div class="handling">
    <${Button} kind=${handler && handler !== me ? "plain taken" : "plain"} data-key="h" data-presses disabled=${!entry} onPress=${press}>${t(label, { name: handler })}<//>
    <${Problem} error=${error?.status !== 409 && error} />
  </div>`;
}

function Heading({ item, reload, onOpen }) {
  const { action, entry, kind } = item;
  const facts = [
    action && whose(item),
    item.customer_name && item.customer_id,
    kind === "return" && action.return_number,
    kind === "return" && action.tracking_no,
    entry && relative(entry.since),
    entry && action?.expires_at && t("item.expires", { time: relative(action.expires_at) }),
  ];
  return html`<header>
    <${Button} kind="quiet back" onPress=${() => onOpen("")}>${t("item.back")}<//>
    <div class="about">
      <h2>${action ? capital(action.summary) : whose(item)}</h2>
      <p class="byline">
        <${Badge} state=${kind}>${t(`kind.${kind}`)}<//>
        ${entry?.is_overdue && html`<${Badge} state="escalated">${t("show.overdue")}<//>`}
        <span>${facts.filter(Boolean).join(" · ")}</span>
      </p>
    </div>
    ${action && html`<${Amount} action=${action} />`}
    <${Handling} item=${item} reload=${reload} />
  </header>`;
}

/** The controls hang from the foot, so nothing that comes or goes above them moves them. */
const Frame = ({ item: { ending }, error, controls, children }) =>
  html`<div class="body" tabindex="0">${children}</div>
    <footer>
      ${ending &&
      html`<p class="outcome" role="status" data-state=${ending.how === "rejected" ? "rejected" : "done"}>
        ${[endingWords(ending), ending.at && relative(ending.at), ending.note].filter(Boolean).join(" · ")}
      </p>`}
      <${Problem} error=${ending && error?.status === 409 ? null : error} />
      ${controls}
    </footer>`;

const Beside = ({ item: { customer_id, conversation_id, pack, action } }) =>
  !customer_id?.startsWith("~visitor-") &&
  html`<${Customer} customerId=${customer_id} pack=${pack} conversationId=${conversation_id} actionId=${action?.id} standing=${action?.state} />`;

export function OpenItem({ id, onChange, onOpen }) {
  const isServing = useMe().may("serve");
  const path = `queue/${encodeURIComponent(id)}`;
  const { data: item, error, reload: reloadItem } = useLoad(query(path), { every: REFRESH_MS });
  const reload = () => Promise.all([reloadItem(), onChange()]);
  const unread = item?.entry?.is_unread && item.entry.news_at;
  useEffect(() => {
    if (unread) post(`${path}/read`, { up_to: unread }).then(onChange, () => {}); // if it fails, the mark stays
  }, [unread]);

  if (!item) {
    return html`<div class="detail idle"><${Button} kind="quiet back" onPress=${() => onOpen("")}>${t("item.back")}<//><${Loading} error=${error} /></div>`;
  }
  return html`<div class="detail opened">
    <article class="item" aria-label=${t(`kind.${item.kind}`)}>
      <${Heading} item=${item} reload=${reload} onOpen=${onOpen} />
      <${PANES[item.kind]} item=${item} Frame=${Frame} reload=${reload} onOpen=${onOpen} />
    </article>
    <section class="beside" tabindex="0">${isServing && html`<${Beside} item=${item} />`}</section>
  </div>`;
}
