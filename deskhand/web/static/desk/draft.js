// A reply that the agent has drafted, to send, edit or discard.

import { post } from "../api.js";
import { factList } from "../facts.js";
import { addPhrases, t } from "../words.js";
import { unchanged } from "./draft-rates.js";
import { Transcript, useTalk } from "./handover.js";
import { addStyles, Built, Button, Form, html, Loading, Prose, query, useAttempt, useKept, useLoad, useRef, useState } from "./ui.js";

await addStyles(new URL("draft.css", import.meta.url));

addPhrases({
  "kind.draft": ["Draft", "草稿"],
  "ending.unchanged": ["Sent", "已发送"],
  "ending.edited": ["Edited and sent", "已修改并发送"],
  "ending.discarded": ["Discarded", "已放弃"],
  "ending.stale": ["No longer needed", "已失效"],
  "draft.title": ["Draft: the customer has not seen this", "草稿：顾客尚未看到"],
  "draft.text": ["Your reply", "您的回复"],
  "draft.edit": ["Edit", "修改"],
  "draft.restore": ["Use the assistant's words", "改用智能客服的原文"],
  "draft.discard": ["Discard", "放弃草稿"],
  "draft.sendWithOffer": ["Send with offer", "连同方案发送"],
  "draft.withOffer": ["Send the offer too. Its words cannot be changed.", "一并发送方案（内容不可修改）"],
  "draft.withChoices": ["Send the choices too", "一并发送选项"],
  "draft.overtaken": ["The customer has written again. A new draft is on its way.", "顾客又发来了消息，新草稿正在生成。"],
  "draft.newer": ["There is a newer draft.", "已有更新的草稿。"],
  "draft.showNewer": ["Show it", "查看"],
  "draft.theirs": ["The assistant's new draft", "智能客服的新草稿"],
  "draft.unsent": ["Your edit was not sent", "您的修改未发送"],
  "draft.rate": ["Sent unchanged in the last {days} days: {share} ({count})", "最近 {days} 天未经修改即发出：{share}（{count}）"],
});

const REFRESH_MS = 2000;
const DAYS = 7;

const Editor = ({ text, onText }) =>
  html`<textarea rows="8" maxlength="8000" aria-label=${t("draft.text")} value=${text} onInput=${({ target }) => onText(target.value)} />`;

export function Draft({ item, Frame, reload, onOpen }) {
  const { conversation_id } = item;
  const { data: talk, error: unread, reload: reloadTalk } = useTalk(conversation_id);
  const { data: drafts, error: unloaded, reload: reloadDrafts } = useLoad(query("drafts", { conversation_id }), { every: REFRESH_MS });
  const rates = useLoad(query("drafts/rates", { days: DAYS }));
  // An edit belongs to the conversation, so it outlasts the draft that it began from.
  const [edit, setEdit] = useKept(`draft.${conversation_id}`, null);
  const [leftOut, setLeftOut] = useKept(`draftWithout.${conversation_id}`, null);
  const [, setReply] = useKept(`reply.${conversation_id}`);
  const [, redraw] = useState();
  const { run, busy, error } = useAttempt();
  const [shownId, card] = [useRef(), useRef()];
  if (!talk || !drafts?.length) return html`<${Frame} item=${item}><${Loading} error=${unread ?? unloaded} /><//>`;

  // The words above Send change only at the reader's own wish.
  const draft = drafts.find(({ id }) => id === shownId.current) ?? drafts[0];
  shownId.current = draft.id;
  const newer = drafts[0] !== draft && !drafts[0].fate && drafts[0];
  const isOpen = !draft.fate && !draft.is_overtaken;
  const rate = rates.data && unchanged(rates.data);
  const withClosing = leftOut !== draft.id;

  const change = (work) => run(() => work().finally(() => Promise.all([reloadDrafts(), reloadTalk(), rates.reload(), reload()])));
  const send = () =>
    change(async () => {
      await post(`drafts/${draft.id}/send`, { text: edit?.text, with_closing: withClosing });
      setEdit((now) => (now?.text === edit?.text ? null : now)); // they may have typed on meanwhile
    });
  const discard = () =>
    change(async () => {
      await post(`drafts/${draft.id}/discard`);
      if (edit && edit.text !== draft.text) setReply((now) => `${now}\n${edit.text}`.trim()); // they go on with it there
      setEdit(null);
      onOpen(`handover:${conversation_id}`);
    });
  const startEditing = () => {
    if (!edit) setEdit({ of: draft.id, text: draft.text });
    setTimeout(() => card.current.querySelector("textarea").focus());
  };
  const showNewer = () => {
    shownId.current = newer.id;
    redraw({});
  };

  const controls = html`${newer && html`<p class="verdict spread" role="status">${t("draft.newer")}<${Button} onPress=${showNewer}>${t("draft.showNewer")}<//></p>`}
    ${draft.is_overtaken && html`<p class="verdict" role="status">${t("draft.overtaken")}</p>`}
    <${Form} class="controls" onSubmit=${() => isOpen && send()} busy=${busy}>
      ${rate && html`<p class="muted">${t("draft.rate", { days: DAYS, ...rate })}</p>`}
      <${Button} data-key="x" disabled=${!isOpen} onPress=${discard}>${t("draft.discard")}<//>
      <${Button} data-key="r" data-presses disabled=${!isOpen} onPress=${startEditing}>${t("draft.edit")}<//>
      <button class="primary" data-key="a" disabled=${!isOpen}>${t(withClosing && draft.offers.length ? "draft.sendWithOffer" : "word.send")}</button>
    <//>`;
  const closing = html`<label class="choice">
      <input type="checkbox" checked=${withClosing} onChange=${({ target }) => setLeftOut(target.checked ? null : draft.id)} />
      ${t(draft.offers.length ? "draft.withOffer" : "draft.withChoices")}
    </label>
    <div class=${withClosing ? "closing" : "closing left-out"}><${Prose} html=${draft.closing_html} /></div>`;
  const isDecided = Boolean(draft.decided_by);
  return html`<${Frame} item=${item} error=${error} controls=${controls}>
    <${Transcript} lines=${talk.transcript} follows />
    ${(edit || !isDecided) &&
    html`<section class="draft stack" ref=${card} aria-label=${t("kind.draft")}>
      <div class="spread">
        <h4>${t(isDecided ? "draft.unsent" : "draft.title")}</h4>
        ${edit && !isDecided && html`<${Button} kind="quiet" onPress=${() => setEdit(null)}>${t("draft.restore")}<//>`}
      </div>
      ${edit && edit.of !== draft.id && draft.text && html`<div class="theirs"><h4>${t("draft.theirs")}</h4><${Prose} html=${draft.html} /></div>`}
      ${edit ? html`<${Editor} key="editor" text=${edit.text} onText=${(text) => setEdit({ ...edit, text })} />` : draft.text && html`<${Prose} html=${draft.html} />`}
      ${draft.closing && !isDecided && closing}
      ${draft.facts.length > 0 &&
      html`<details><summary>${t("facts.title")}</summary><${Built} by=${() => factList(talk.pack, draft.facts)} of=${[draft.id]} /></details>`}
    </section>`}
  <//>`;
}
