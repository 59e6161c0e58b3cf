// Questions that went unanswered, and the help pages that staff write for them.

import { post } from "../api.js";
import { addPhrases, number, t, when } from "../words.js";
import { Badge, Button, Dialog, Field, Form, html, Loading, Problem, Prose, useAttempt, useKept, useLoad, useMe, useState } from "./ui.js";

addPhrases({
  "gaps.title": ["Unanswered questions", "未能回答的问题"],
  "gaps.none": ["No question went unanswered in this period.", "这段时间内没有未能回答的问题。"],
  "gaps.asked": ["Asked {count}×", "{count} 次"],
  "gaps.more": ["Show {count} more", "再显示 {count} 个"],
  "gaps.answer": ["Answer", "回答"],
  "gaps.see": ["See one", "查看对话"],
  "gaps.written": ["Answers written here ({count})", "在此撰写的回答（{count}）"],
  "gaps.edit": ["Edit", "编辑"],
  "gaps.remove": ["Remove", "删除"],
  "gaps.reallyRemove": ["Remove “{title}”? Its questions will be unanswered again.", "删除“{title}”？相关问题将重新列为未回答。"],
  "gaps.page": ["A help page", "帮助页面"],
  "gaps.heading": ["Title", "标题"],
  "gaps.text": ["The answer", "回答内容"],
  "gaps.keywords": ["Other words for it, with commas", "其他说法（用逗号分隔）"],
  "gaps.public": ["Any customer may be shown the title and the answer, so leave out personal details.", "标题和回答可能展示给任何顾客，请勿包含个人信息。"],
  "gaps.save": ["Publish and try it", "发布并试答"],
  "gaps.now": ["How these would now be answered", "这些问题现在的答复"],
  "gaps.rehearsed": ["By rules and the search, with no model. Nothing was sent to anyone.", "由规则和搜索得出，未使用模型，也未向任何人发送消息。"],
  "gaps.advice": ["Where the page is not quoted, shorten its title or add the question's words to the other words.", "若未引用本页，请精简标题，或把问题中的词加入“其他说法”。"],
  "gaps.ownRecords": ["The reply would depend on the customer's own records.", "答复取决于顾客本人的记录。"],
  "trial.quoted": ["Answered", "已能回答"],
  "trial.offered": ["Offered as a choice", "作为选项提供"],
  "trial.found": ["Found only with a model", "仅在有模型时可找到"],
  "trial.not_found": ["Still unanswered", "仍未能回答"],
});

const FIRST_SHOWN = 5;
const TONES = { quoted: "done", offered: "waiting", found: "waiting", not_found: "failed" };

function Trials({ questions }) {
  const trial = ({ question, result, reply_html }) =>
    html`<li key=${question} class="transcript">
      <p class="said by-customer">${question}</p>
      <div class="said by-shop">
        <p><${Badge} state=${TONES[result]}>${t(`trial.${result}`)}<//></p>
        ${reply_html ? html`<${Prose} html=${reply_html} />` : html`<p class="muted">${t("gaps.ownRecords")}</p>`}
      </div>
    </li>`;
  return html`<section class="stack" aria-label=${t("gaps.now")}>
    <div role="status">
      <h3>${t("gaps.now")}</h3>
      <p class="muted">${t("gaps.rehearsed")} ${questions.some(({ result }) => result !== "quoted") && t("gaps.advice")}</p>
    </div>
    <ul class="stack">${questions.map(trial)}</ul>
  </section>`;
}

/** For a topic, until it is first saved; from then on, for its answer. */
function Editor({ topic, answer, onSaved }) {
  const [typed, setTyped] = useKept(`answer.${answer?.id ?? topic.id}`, null);
  const { title, text, keywords } = typed ?? answer ?? { title: topic.topic.slice(0, 120), text: "", keywords: "" };
  const page = { title, text, keywords };
  const { run, busy, error } = useAttempt();
  const bound = (name) => ({ value: page[name], onValue: (value) => setTyped({ ...page, [name]: value }), readonly: busy });
  const save = () =>
    run(async () => {
      const saved = await (answer ? post(`answers/${answer.id}`, page) : post("answers", { ...page, topic: topic.id }));
      setTyped(null);
      onSaved(saved);
    });
  return html`<${Form} class="stack" onSubmit=${save} busy=${busy}>
      ${!answer && html`<blockquote class="muted">${topic.examples.map((one) => html`<p>${one}</p>`)}</blockquote>`}
      <${Field} label=${t("gaps.heading")} ...${bound("title")} maxlength="120" required />
      <${Field} label=${t("gaps.text")} ...${bound("text")} as="textarea" maxlength="4000" required autofocus />
      <${Field} label=${t("gaps.keywords")} ...${bound("keywords")} maxlength="130" />
      <p class="muted">${t("gaps.public")}</p>
      <${Problem} error=${error} />
      <button class="primary">${t("gaps.save")}</button>
    <//>
    ${answer?.questions.length > 0 && html`<${Trials} questions=${answer.questions} />`}`;
}

function Writing({ topic, answerId, onChange, onClose }) {
  const loaded = useLoad(answerId && `answers/${answerId}`);
  const [saved, setSaved] = useState();
  const answer = saved ?? loaded.data;
  function keep(answer) {
    setSaved(answer);
    onChange();
  }
  return html`<${Dialog} title=${t("gaps.page")} onClose=${onClose}>
    ${topic || answer ? html`<${Editor} topic=${topic} answer=${answer} onSaved=${keep} />` : html`<${Loading} error=${loaded.error} />`}
  <//>`;
}

export function Gaps({ topics, total, onChange }) {
  const mayWrite = useMe().may("decide");
  const answers = useLoad("answers");
  const [writing, setWriting] = useState();
  const [showsAll, setShowsAll] = useState(false);
  const { run, error } = useAttempt();
  const refresh = () => Promise.all([answers.reload(), onChange()]);
  const remove = (answer) => confirm(t("gaps.reallyRemove", answer)) && run(() => post(`answers/${answer.id}/remove`).finally(refresh));

  const topicRow = (topic) =>
    html`<li key=${topic.id}>
      <${Badge} state="failed">${t("gaps.asked", { count: number(topic.count) })}<//>
      <div><strong>${topic.topic}</strong><p class="muted">${topic.examples.slice(1, 3).join(" · ")}</p></div>
      <p class="row">
        <a href="runs#${new URLSearchParams({ request: topic.id })}">${t("gaps.see")}</a>
        ${mayWrite && html`<${Button} onPress=${() => setWriting({ topic })}>${t("gaps.answer")}<//>`}
      </p>
    </li>`;
  const answerRow = (answer) =>
    html`<li key=${answer.id}>
      <div><strong>${answer.title}</strong><p class="muted">${answer.written_by} · ${when(answer.written_at)}</p></div>
      ${mayWrite &&
      html`<p class="row">
        <${Button} onPress=${() => setWriting({ answerId: answer.id })}>${t("gaps.edit")}<//>
        <${Button} kind="danger" onPress=${() => remove(answer)}>${t("gaps.remove")}<//>
      </p>`}
    </li>`;
  const hidden = showsAll ? 0 : topics.length - FIRST_SHOWN;
  return html`<section class="card wide gaps" aria-label=${t("gaps.title")}>
    <h2>${t("gaps.title")} <span class="muted">${total > 0 && number(total)}</span></h2>
    ${topics.length ? html`<ul class="topics">${topics.slice(0, showsAll ? undefined : FIRST_SHOWN).map(topicRow)}</ul>` : html`<p class="empty">${t("gaps.none")}</p>`}
    ${hidden > 0 && html`<${Button} kind="quiet" onPress=${() => setShowsAll(true)}>${t("gaps.more", { count: hidden })}<//>`}
    ${answers.data?.length > 0 &&
    html`<details>
      <summary>${t("gaps.written", { count: answers.data.length })}</summary>
      <ul class="answers">${answers.data.map(answerRow)}</ul>
    </details>`}
    <${Problem} error=${error ?? answers.error} />
    ${writing && html`<${Writing} key="writing" ...${writing} onChange=${refresh} onClose=${() => setWriting()} />`}
  </section>`;
}
