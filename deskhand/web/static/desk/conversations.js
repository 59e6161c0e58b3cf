// Every conversation: found by its customer, an order, words, a date or its outcome.

import { place } from "../api.js";
import { addPhrases, clock, t } from "../words.js";
import { Outcome, outcomeName, OUTCOMES } from "./outcomes.js";
import { Reading, titleOf } from "./reading.js";
import { addStyles, Button, Field, html, Loading, Problem, query, useEffect, useLayoutEffect, useLoad, useRef, useSettled, useState, whose } from "./ui.js";

await addStyles(new URL("conversations.css", import.meta.url));

addPhrases({
  "history.find": ["Customer, order or words", "顾客、订单或关键词"],
  "history.filters": ["Filters", "筛选"],
  "history.customer": ["Customer", "顾客"],
  "history.outcome": ["Outcome", "结果"],
  "history.any": ["Any", "全部"],
  "history.from": ["From", "开始日期"],
  "history.to": ["To", "结束日期"],
  "history.none": ["No conversation was found.", "没有找到对话。"],
  "history.older": ["Older", "更早的对话"],
  "history.newest": ["Newest", "最新的对话"],
  "history.hasNew": ["Show new conversations", "显示新对话"],
  "history.back": ["← All conversations", "← 全部对话"],
  "history.choose": ["Choose a conversation to read it, and to see how each turn ran.", "选择一个对话，查看内容和每一轮的运行过程。"],
});

const REFRESH_MS = 5000;
const PAGE_SIZE = 50;

/** What was typed stays out of the address, since a browser keeps that in its history. */
function Filters({ wanted, onChange }) {
  const [startsOpen] = useState(Boolean(wanted.outcome || wanted.from || wanted.to));
  const bound = (name) => ({ label: t(`history.${name}`), value: wanted[name], onValue: (value) => onChange({ [name]: value }) });
  const inUse = [wanted.customer, wanted.outcome, wanted.from, wanted.to].filter(Boolean).length;
  return html`<search class="finder">
    <input type="search" maxlength="300" placeholder=${t("history.find")} aria-label=${t("history.find")} value=${wanted.about} onInput=${({ target }) => onChange({ about: target.value })} />
    <details open=${startsOpen}>
      <summary>${t("history.filters")}${inUse > 0 && ` (${inUse})`}</summary>
      <div class="filters">
        <${Field} ...${bound("customer")} maxlength="300" />
        <${Field} ...${bound("outcome")} as="select">
          <option value="">${t("history.any")}</option>
          ${Object.keys(OUTCOMES).map((one) => html`<option value=${one}>${outcomeName(one)}</option>`)}
        <//>
        <${Field} ...${bound("from")} type="date" />
        <${Field} ...${bound("to")} type="date" />
      </div>
    </details>
  </search>`;
}

const Row = ({ one, isChosen, onChoose }) =>
  html`<li>
    <button type="button" value=${one.conversation_id} aria-current=${isChosen ? "true" : undefined} onClick=${onChoose}>
      <span class="title">${titleOf(one.text, one.files, one.by_staff)}</span>
      <span class="spread"><span class="muted">${whose(one)} · ${clock(one.started_at)}</span><${Outcome} outcome=${one.outcome} /></span>
    </button>
  </li>`;

/** The rows as they were first shown, each kept up to date. New ones would push them from under the pointer. */
function useStill(found, path) {
  const shown = useRef({});
  const [, redraw] = useState();
  if (found.isFresh && (shown.current.path !== path || !shown.current.rows.length)) shown.current = { path, rows: found.data };
  const latest = new Map(found.data?.map((one) => [one.conversation_id, one]));
  const rows = shown.current.rows?.map((one) => latest.get(one.conversation_id) ?? one);
  const hasNew = found.isFresh && found.data.some((one) => !rows.includes(one));
  return { rows, hasNew, showNew: () => redraw((shown.current = {})) };
}

export function Page() {
  const [wanted, setWanted] = useState({ about: "", customer: "", ...Object.fromEntries(["outcome", "from", "to"].map((name) => [name, place.get(name) ?? ""])) });
  const [chosen, setChosen] = useState({ conversation: place.get("conversation"), request: place.get("request") });
  const path = useSettled(query("history", wanted));
  const found = useLoad(path, { every: REFRESH_MS });
  const { rows, hasNew, showNew } = useStill(found, path);
  const [list, detail, left] = [useRef(), useRef(), useRef()];
  const isChosen = Boolean(chosen.conversation || chosen.request);

  useEffect(() => {
    const { outcome, from, to } = wanted;
    for (const [name, value] of Object.entries({ outcome, from, to, ...chosen })) place.set(name, value);
  }, [wanted, chosen]);
  useLayoutEffect(() => {
    if (chosen.conversation) (left.current = chosen.conversation), detail.current.focus({ preventScroll: true });
    else [...list.current.querySelectorAll(".rows button")].find((one) => one.value === left.current)?.focus();
  }, [chosen.conversation]);

  const turnTo = (before) => setWanted({ ...wanted, before });
  const row = (one) =>
    html`<${Row} key=${one.conversation_id} one=${one} isChosen=${one.conversation_id === chosen.conversation} onChoose=${() => setChosen({ conversation: one.conversation_id, request: null })} />`;
  return html`<main class="split history ${isChosen ? "chosen" : ""}">
    <aside ref=${list} aria-label=${t("page.runs")}>
      <${Filters} wanted=${wanted} onChange=${(change) => setWanted({ ...wanted, ...change, before: "" })} />
      ${hasNew && html`<${Button} kind="primary news" onPress=${showNew}>${t("history.hasNew")}<//>`}
      ${rows ? html`<${Problem} error=${found.error} />` : html`<${Loading} error=${found.error} />`}
      ${rows &&
      html`<div class="scroller" key=${wanted.before}>
        ${rows.length ? html`<ul class="rows">${rows.map(row)}</ul>` : html`<p class="empty" role="status">${t("history.none")}</p>`}
        <p class="spread">
          ${wanted.before && html`<${Button} kind="quiet" onPress=${() => turnTo("")}>${t("history.newest")}<//>`}
          ${rows.length === PAGE_SIZE && html`<${Button} kind="quiet" onPress=${() => turnTo(rows.at(-1).conversation_id)}>${t("history.older")}<//>`}
        </p>
      </div>`}
    </aside>
    <section class="detail" tabindex="-1" ref=${detail}>
      <div class="sheet">
        <${Button} kind="quiet back" onPress=${() => setChosen({ conversation: null, request: null })}>${t("history.back")}<//>
        ${isChosen ? html`<${Reading} key=${chosen.conversation} ...${chosen} onChoose=${setChosen} />` : html`<p class="empty">${t("history.choose")}</p>`}
      </div>
    </section>
  </main>`;
}
