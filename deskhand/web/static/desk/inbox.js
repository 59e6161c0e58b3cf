// The inbox: one queue, beside the item that is open.

import { place, post } from "../api.js";
import { addPhrases, capital, money, number, relative, t, when } from "../words.js";
import { endingWords, OpenItem } from "./item.js";
import { KeyHelp, useKeys } from "./keys.js";
import { useQueue } from "./queue.js";
import { addStyles, Badge, Button, html, Loading, Problem, useAttempt, useEffect, useLoad, useMe, useSettled, useState, whose } from "./ui.js";

await addStyles(new URL("inbox.css", import.meta.url));

addPhrases({
  "inbox.search": ["Customer, order or words", "顾客、订单或关键词"],
  "inbox.kind": ["Kind", "类型"],
  "inbox.show": ["Show", "筛选"],
  "inbox.items": ["Queue", "待办列表"],
  "inbox.none": ["Nothing is waiting.", "没有待办事项。"],
  "inbox.noneFound": ["Nothing that waits matches this.", "没有符合条件的待办事项。"],
  "inbox.choose": ["Choose an item, or press J.", "请选择一项，或按 J 键。"],
  "inbox.range": ["{first}–{last} of {total}", "第 {first}–{last} 项，共 {total} 项"],
  "inbox.previous": ["Previous page", "上一页"],
  "inbox.next": ["Next page", "下一页"],
  "inbox.clear": ["Clear {count} done", "清除 {count} 项已办"],
  "inbox.unread": ["Unread", "未读"],
  "inbox.webhooks": ["Webhooks are held: their receiver answered 410 Gone at {time}.", "Webhook 已暂停：接收方于 {time} 返回 410 Gone。"],
  "inbox.enable": ["Enable", "启用"],
  "kind.all": ["Everything", "全部类型"],
  "kind.approval": ["Approval", "审批"],
  "kind.handover": ["Hand-over", "转人工"],
  "kind.claim": ["Claim", "顾客申诉"],
  "kind.return": ["Return", "待收退货"],
  "kind.task": ["Task", "待办任务"],
  "kind.unknown": ["Outcome unknown", "结果待核实"],
  "kind.held": ["Held up", "办理受阻"],
  "kind.repair": ["Repair", "维修"],
  "show.all": ["Anyone's", "所有人的"],
  "show.mine": ["Mine", "我处理的"],
  "show.free": ["Nobody's", "无人处理的"],
  "show.unread": ["Unread", "未读"],
  "show.overdue": ["Overdue", "已逾期"],
});

const SHOWS = ["all", "mine", "free", "unread", "overdue"];
const WEBHOOKS_MS = 30_000;

/** Like `useState`, and kept in the address. */
function usePlace(name) {
  const [value, setValue] = useState(place.get(name) ?? "");
  useEffect(() => place.set(name, value), [value]);
  return [value, setValue];
}

/** Every row is three lines high, whatever becomes of its item. */
function Row({ row, isOpen, onOpen }) {
  const { ending } = row;
  const isUnread = row.is_unread && !ending && !isOpen;
  return html`<li data-item=${row.id} class=${ending ? "ended" : isUnread ? "unread" : ""}>
    <button type="button" aria-current=${isOpen ? "true" : undefined} onClick=${onOpen}>
      <span class="spread">
        <span class="title name">${isUnread && html`<span class="dot" role="img" aria-label=${t("inbox.unread")} />`}${whose(row)} <span class="muted">${row.name}</span></span>
        <time class="muted" datetime=${row.since}>${relative(row.since)}</time>
      </span>
      <span class="title">${capital(row.title) || "…"}</span>
      <span class="standing">
        <${Badge} state=${row.kind}>${t(`kind.${row.kind}`)}<//>
        ${row.is_overdue && !ending && html`<${Badge} state="escalated">${t("show.overdue")}<//>`}
        <span class="muted">${ending ? endingWords(ending) : row.handler}</span>
        ${Boolean(Number(row.to_customer)) && html`<span class="sum">${money(row.to_customer, row.currency)}</span>`}
      </span>
    </button>
  </li>`;
}

function Pager({ listing: { total, page_size, items }, skip, onSkip }) {
  const range = { first: number(skip + 1), last: number(skip + items.length), total: number(total) };
  return html`<div class="row">
    <${Button} kind="quiet" aria-label=${t("inbox.previous")} disabled=${!skip} onPress=${() => onSkip(Math.max(0, skip - page_size))}>‹<//>
    <span class="muted" role="status">${items.length ? t("inbox.range", range) : number(total)}</span>
    <${Button} kind="quiet" aria-label=${t("inbox.next")} disabled=${skip + page_size >= total} onPress=${() => onSkip(skip + page_size)}>›<//>
  </div>`;
}

function HeldWebhooks() {
  const me = useMe();
  const held = useLoad(me.may("decide") && "webhooks/disabled", { every: WEBHOOKS_MS });
  const { run, error } = useAttempt();
  return held.data?.map(
    ({ since }) => html`<div class="verdict spread">
        ${t("inbox.webhooks", { time: when(since) })}
        <${Button} onPress=${() => run(() => post("webhooks/enable").then(held.reload))}>${t("inbox.enable")}<//>
      </div>
      <${Problem} error=${error} />`,
  );
}

export function Page() {
  const [typed, setTyped] = usePlace("about");
  const [kind, setKind] = usePlace("kind");
  const [show, setShow] = usePlace("show");
  const [open, setOpen] = usePlace("item");
  const about = useSettled(typed.trim());
  const { listing, rows, skip, setSkip, error, reload, clearEnded } = useQueue({ kind, show, about });
  const everything = Object.values(listing?.counts ?? {}).reduce((sum, count) => sum + count, 0);
  const ended = rows.filter((row) => row.ending).length;

  useEffect(() => {
    document.title = `${listing?.total ? `(${listing.total}) ` : ""}${t("page.inbox")} · Deskhand`;
  }, [listing?.total]);

  function step(by) {
    const at = rows.findIndex((row) => row.id === open);
    const onward = by > 0 ? rows.slice(at + 1) : rows.slice(0, Math.max(at, 0)).reverse();
    const next = onward.find((row) => !row.ending);
    if (!next) return;
    setOpen(next.id);
    document.querySelector(`[data-item="${CSS.escape(next.id)}"] button`).focus();
  }
  useKeys({ j: () => step(1), k: () => step(-1) });

  const option = (value, name, count) => html`<option value=${value}>${t(`kind.${name}`)} · ${number(count)}</option>`;
  return html`<main class="split inbox ${open ? "chosen" : ""}">
    <aside>
      <h1 class="unseen">${t("page.inbox")}</h1>
      <input type="search" data-key="/" maxlength="300" placeholder=${t("inbox.search")} aria-label=${t("inbox.search")} value=${typed} onInput=${({ target }) => setTyped(target.value)} />
      <div class="filters">
        <select aria-label=${t("inbox.kind")} value=${kind} onChange=${({ target }) => setKind(target.value)}>
          ${option("", "all", everything)} ${Object.entries(listing?.counts ?? {}).map(([name, count]) => option(name, name, count))}
        </select>
        <select aria-label=${t("inbox.show")} value=${show || "all"} onChange=${({ target }) => setShow(target.value)}>
          ${SHOWS.map((name) => html`<option value=${name}>${t(`show.${name}`)}</option>`)}
        </select>
      </div>
      <div class="queue" key=${[kind, show, about, skip].join()}>
        <ul class="rows" aria-label=${t("inbox.items")}>
          ${rows.map((row) => html`<${Row} key=${row.id} row=${row} isOpen=${row.id === open} onOpen=${() => setOpen(row.id)} />`)}
        </ul>
        ${!listing ? !error && html`<${Loading} />` : !rows.length && html`<p class="empty">${t(about || kind || show ? "inbox.noneFound" : "inbox.none")}</p>`}
      </div>
      <${Problem} error=${error} />
      <${HeldWebhooks} />
      <footer class="spread">
        ${listing ? html`<${Pager} listing=${listing} skip=${skip} onSkip=${setSkip} />` : html`<span />`}
        ${ended > 0 && html`<${Button} kind="quiet" data-key="c" data-presses onPress=${clearEnded}>${t("inbox.clear", { count: ended })}<//>`}
      </footer>
    </aside>
    ${open
      ? html`<${OpenItem} key=${open} id=${open} onChange=${reload} onOpen=${setOpen} />`
      : html`<div class="detail idle"><p class="empty">${t("inbox.choose")}</p><${KeyHelp} /></div>`}
  </main>`;
}
