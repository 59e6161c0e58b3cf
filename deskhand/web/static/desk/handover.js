// A conversation as staff read it, answer it, take it over and give it back.

import { newId, post } from "../api.js";
import { submitOnEnter } from "../dom.js";
import { factList } from "../facts.js";
import { fileList } from "../files.js";
import { addPhrases, capital, clock, t, term } from "../words.js";
import { Badge, Built, Button, Form, html, Loading, Problem, Prose, query, useAttempt, useKept, useLayoutEffect, useLoad, useRef } from "./ui.js";

addPhrases({
  "handover.summary": ["Summary", "情况摘要"],
  "handover.wholeMail": ["The whole mail", "邮件全文"],
  "handover.contact": ["They gave this, and it is not verified: {contact}", "对方自称（未经核实）：{contact}"],
  "handover.sentBy": ["sent by {name}", "由 {name} 发送"],
  "handover.talk": ["Conversation", "对话记录"],
  "handover.reply": ["Reply to the customer", "回复顾客"],
  "handover.giveBack": ["Give back", "交还智能客服"],
  "handover.take": ["Take over", "接管对话"],
  "handover.stoppedBy": ["Stopped by {name}", "由 {name} 中止"],
  "handover.setback": ["Not possible", "未能完成"],
  "handover.open": ["Answer it", "前往回复"],
});

const REFRESH_MS = 2000;
const NEAR_THE_END_PX = 160;

const pathOf = (conversationId) => `handoffs/${encodeURIComponent(conversationId)}`;

export const useTalk = (conversationId) => useLoad(query(pathOf(conversationId)), { every: REFRESH_MS });

const Line = ({ line: { text, html: rendered, speaker, at, attachments, whole_mail, sent_by } }) =>
  html`${text && rendered === null && html`<div class="said by-customer" title=${clock(at)}><p>${text}</p></div>`}
    ${text && rendered !== null &&
    html`<div class="said by-shop">
      <p class="byline"><strong>${speaker === "agent" ? t("word.agent") : t("word.staff", { name: speaker })}</strong>${sent_by && html`<span>${t("handover.sentBy", { name: sent_by })}</span>`}<time datetime=${at}>${clock(at)}</time></p>
      <${Prose} html=${rendered} />
    </div>`}
    ${whole_mail && html`<details><summary>${t("handover.wholeMail")}</summary><blockquote class="typed">${whole_mail}</blockquote></details>`}
    ${attachments.length > 0 && html`<${Built} by=${() => fileList(attachments)} />`}`;

/** With `follows`, it opens at its end and stays there, unless the reader has scrolled up. */
export function Transcript({ lines, follows }) {
  const [log, height] = [useRef(), useRef(0)];
  useLayoutEffect(() => {
    if (!follows) return;
    const scroller = log.current.closest(".body");
    if (height.current - scroller.scrollTop - scroller.clientHeight < NEAR_THE_END_PX) scroller.scrollTop = scroller.scrollHeight;
    height.current = scroller.scrollHeight;
  }, [lines.length]);
  return html`<div class="transcript" role="log" ref=${log}>${lines.map((line) => html`<${Line} key=${line.seq} line=${line} />`)}</div>`;
}

/** The conversation behind an action, with the way to step into it. */
export function EarlierTalk({ conversationId, onOpen }) {
  const { data: talk, error } = useTalk(conversationId);
  const taking = useAttempt();
  if (!talk) return html`<${Loading} error=${error} />`;
  const stepIn = () =>
    taking.run(async () => {
      if (!talk.since) await post(`${pathOf(conversationId)}/take`);
      onOpen(`handover:${conversationId}`);
    });
  return html`<section>
    <div class="spread"><h4>${t("handover.talk")}</h4><${Button} kind="quiet" onPress=${stepIn}>${t(talk.since ? "handover.open" : "handover.take")}<//></div>
    <${Problem} error=${taking.error} />
    <${Transcript} lines=${talk.transcript} />
  </section>`;
}

/** A reply keeps its id until it is known to have arrived, so sending it again delivers it once. */
function useReply(conversationId) {
  const [text, setText] = useKept(`reply.${conversationId}`);
  const [unsure, setUnsure] = useKept(`unsure.${conversationId}`, null);
  async function deliver(reply) {
    setUnsure(reply);
    await post(`${pathOf(conversationId)}/reply`, reply).catch((error) => {
      if (error.status < 500) setUnsure(null);
      throw error;
    });
    setText((now) => now.replace(reply.text, "").trimStart()); // they may have typed on meanwhile
    setUnsure(null);
  }
  async function send() {
    const isRepeat = unsure && text.includes(unsure.text);
    if (isRepeat) await deliver(unsure);
    const rest = isRepeat ? text.replace(unsure.text, "").trimStart() : text;
    if (rest.trim()) await deliver({ id: newId(), text: rest });
  }
  return { text, setText, send };
}

/** An action is `done` once it is recorded, though it may only be a quote, or a report of bad news. */
function Outcome({ action: { pack, state, stopped_by, setback, report, covers } }) {
  if (stopped_by) return html`<${Badge} state="failed">${t("handover.stoppedBy", { name: stopped_by })}<//>`;
  if (setback) return html`<${Badge} state="failed">${report ? term(pack, ["outcome"], report.outcome) : t("handover.setback")}<//>`;
  return html`<${Badge} state=${state === "done" && covers.length ? "agreed" : state} />`;
}

export function HandOver({ item, Frame, reload }) {
  const { data: talk, error: unloaded, reload: reloadTalk } = useTalk(item.conversation_id);
  const { text, setText, send } = useReply(item.conversation_id);
  const { run, busy, error } = useAttempt();
  const change = (work) => run(() => work().finally(() => Promise.all([reloadTalk(), reload()])));
  if (!talk) return html`<${Frame} item=${item}><${Loading} error=${unloaded} /><//>`;

  const path = pathOf(item.conversation_id);
  const giveBack = () => change(() => post(`${path}/give-back?seen=${talk.transcript.at(-1)?.seq ?? 0}`));
  const controls = html`<${Form} class="controls" onSubmit=${() => item.entry && change(send)} busy=${busy}>
    <textarea rows="1" maxlength="8000" data-key="r" placeholder=${t("handover.reply")} aria-label=${t("handover.reply")}
      value=${text} onInput=${({ target }) => setText(target.value)} onKeyDown=${submitOnEnter} />
    <${Button} key="back" data-key="g" disabled=${!item.entry} onPress=${giveBack}>${t("handover.giveBack")}<//>
    <button class="primary" disabled=${!item.entry}>${t("word.send")}</button>
  <//>`;
  const takeOver = html`<${Button} onPress=${() => change(() => post(`${path}/take`))}>${t("handover.take")}<//>`;
  const contact = Object.values(talk.contact ?? {}).filter(Boolean).join(" · ");
  const summary = [talk.summary, contact && t("handover.contact", { contact })].filter(Boolean).join("\n");
  return html`${summary && html`<div class="verdict summary" tabindex="0"><h4>${t("handover.summary")}</h4><p class="typed">${summary}</p></div>`}
    <${Frame} item=${item} error=${error} controls=${html`${!item.entry && takeOver}${controls}`}>
      ${talk.facts.length > 0 &&
      html`<details><summary>${t("facts.title")}</summary><${Built} by=${() => factList(talk.pack, talk.facts)} of=${[talk.facts.length]} /></details>`}
      <${Transcript} lines=${talk.transcript} follows />
      <ul class="actions">${talk.actions.toSorted((a, b) => new Date(a.since) - new Date(b.since)).map((action) => html`<li><${Outcome} action=${action} />${capital(action.summary)}</li>`)}</ul>
    <//>`;
}
