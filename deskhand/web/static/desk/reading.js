// One whole conversation, in which each turn opens to its run.

import { fileList } from "../files.js";
import { addPhrases, clock, t, when } from "../words.js";
import { causeName, Outcome } from "./outcomes.js";
import { Run } from "./run.js";
import { Badge, Built, Button, html, Loading, Problem, Prose, useEffect, useLayoutEffect, useLoad, useRef, whose } from "./ui.js";

addPhrases({
  "reading.assistant": ["Assistant", "智能客服"],
  "reading.sentBy": ["Sent by {sent_by}", "由 {sent_by} 发送"],
  "reading.rated": ["Rated {rating} of 5", "评分 {rating}/5"],
  "reading.takenUp": ["(given back unanswered)", "（未答复即交还）"],
  "reading.stepIn": ["Answer or take over", "回复或接管"],
  "reading.showRun": ["Show the run", "查看运行过程"],
  "reading.hideRun": ["Hide the run", "收起运行过程"],
});

const REFRESH_MS = 4000;

export const titleOf = (text, files, byStaff) => text || t(files ? "files.title" : byStaff ? "word.byStaff" : "word.plan");

function Line({ line, customer }) {
  const files = line.attachments.length > 0 && html`<${Built} by=${() => fileList(line.attachments)} of=${[line.seq]} />`;
  if (line.html === null)
    return html`<div class="asked">
      <p class="byline">${customer} · ${clock(line.at)}</p>
      ${line.text && html`<p class="said by-customer">${line.text}</p>`} ${files}
    </div>`;
  return html`<div class="said by-shop">
    <p class="byline"><strong>${line.speaker === "agent" ? t("reading.assistant") : line.speaker}</strong>${line.sent_by && `${t("reading.sentBy", line)} · `}${clock(line.at)}</p>
    <${Prose} html=${line.html} />
  </div>`;
}

/** A turn has all that was said from its message until the next one. */
function Turn({ turn, lines, customer, isOpen, run, onToggle }) {
  const top = useRef();
  useLayoutEffect(() => void (isOpen && top.current.scrollIntoView({ block: "nearest" })), [isOpen && run.isFresh]);
  return html`<li class="transcript" ref=${top}>
    ${lines[0]?.seq !== turn.seq && html`<p class="notice">${turn.is_taken_up ? t("reading.takenUp") : titleOf("", 0, turn.by_staff)} · ${clock(turn.accepted_at)}</p>`}
    ${lines.map((line) => html`<${Line} key=${line.seq} line=${line} customer=${customer} />`)}
    <p class="row">
      <${Badge} state=${turn.status} />
      <${Button} kind="quiet" aria-expanded=${isOpen} onPress=${onToggle}>${t(isOpen ? "reading.hideRun" : "reading.showRun")}<//>
    </p>
    ${isOpen && (run.isFresh ? html`<${Run} run=${run.data} />` : html`<${Loading} error=${run.error} />`)}
  </li>`;
}

/** Given only a request, as a link to a run is, it finds that request's conversation. */
export function Reading({ conversation, request, onChoose }) {
  const run = useLoad(request && `runs/${encodeURIComponent(request)}`, { every: REFRESH_MS });
  const { data, error } = useLoad(conversation && `history/${encodeURIComponent(conversation)}`, { every: REFRESH_MS });
  const its = run.isFresh && request && run.data?.conversation_id;
  useEffect(() => void (its && its !== conversation && onChoose({ conversation: its, request })), [its]);
  if (!data || error?.status === 404) return html`<${Loading} error=${error ?? run.error} />`;

  const turn = (one, place) => {
    const next = data.turns[place + 1]?.seq ?? Infinity;
    const lines = data.transcript.filter(({ seq }) => one.seq <= seq && seq < next);
    const isOpen = one.request_id === request;
    const toggle = () => onChoose({ conversation, request: isOpen ? null : one.request_id });
    return html`<${Turn} key=${one.request_id} turn=${one} lines=${lines} customer=${whose(data)} isOpen=${isOpen} run=${run} onToggle=${toggle} />`;
  };
  const about = [data.customer_name && data.customer_id, when(data.started_at), ...new Set(data.causes.map(causeName))];
  return html`<header class="stack">
      <div class="spread"><h1>${whose(data)}</h1><a href="inbox#${new URLSearchParams({ item: `handover:${conversation}` })}">${t("reading.stepIn")}</a></div>
      <p class="byline">
        <${Outcome} outcome=${data.outcome} />
        ${data.rating && html`<${Badge}>${t("reading.rated", data)}<//>`}
        <span>${about.filter(Boolean).join(" · ")}</span>
        <code>${data.conversation_id}</code>
      </p>
    </header>
    <${Problem} error=${error} />
    <ol class="turns">${data.turns.map(turn)}</ol>`;
}
