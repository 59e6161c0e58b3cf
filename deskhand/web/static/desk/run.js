// How one request ran: its steps, why it was routed so, its actions and its cost.

import { factList, sourced } from "../facts.js";
import { addPhrases, capital, duration, money, number, t } from "../words.js";
import { Timeline } from "./timeline.js";
import { Badge, Built, html, Pairs } from "./ui.js";

addPhrases({
  "runs.temporal": ["Open in Temporal ↗", "在 Temporal 中查看 ↗"],
  "runs.firstReply": ["First reply", "首次回复"],
  "runs.calls": ["Model calls", "模型调用"],
  "runs.tokens": ["Tokens", "Token 数"],
  "runs.cost": ["Cost", "费用"],
  "runs.noPrices": ["A model has no prices set", "有模型未设置单价"],
  "runs.timeline": ["Timeline", "时间线"],
  "runs.why": ["Why it was routed so", "路由依据"],
  "runs.mode": ["Mode", "模式"],
  "runs.skills": ["Skills", "技能"],
  "runs.confidence": ["Confidence", "置信度"],
  "runs.others": ["Also considered", "其他候选"],
  "runs.modelTrouble": ["Model trouble", "模型故障"],
  "runs.actions": ["Actions", "办理事项"],
  "runs.approvedBy": ["Approved by {name}", "由 {name} 批准"],
  "runs.rejectedBy": ["Rejected by {name}", "由 {name} 驳回"],
  "mode.knowledge": ["Knowledge: retrieve and cite", "知识：检索并引用"],
  "mode.skill": ["Skill: one recipe", "技能：按固定步骤执行"],
  "mode.plan": ["Plan: several goals or a condition", "规划：多个目标或带条件"],
  "mode.react": ["ReAct: worked out round by round", "ReAct：逐轮推理"],
  "grounds.rule": ["The skills' own rules recognised the message, so no model planned it.", "消息命中了技能自带的规则，未经模型规划。"],
  "grounds.classifier": [
    "Rules alone did not settle it. The classifier, trained on the skills' examples, was sure enough.",
    "仅凭规则无法判断；由技能示例训练的分类器给出了足够有把握的结果。",
  ],
  "grounds.model": ["The message was not a routine one, so the model planned it.", "消息不属于常规请求，因此由模型规划。"],
  "grounds.none": ["No rule matched, the classifier was unsure, and no model gave a plan.", "未命中规则，分类器没有把握，模型也未给出计划。"],
  "grounds.response": [
    "It answers what the conversation had offered, or states a preference, so it needed no skill.",
    "消息是对此前事项的答复或偏好说明，无需技能。",
  ],
  "grounds.button": ["It confirms or declines an action by its id, so it needed no routing.", "消息按 ID 确认或放弃了某个事项，无需路由。"],
  "grounds.aside": ["It holds only files or a rating, so it needed no routing.", "消息只有附件或评分，无需路由。"],
  "grounds.written_plan": ["It came with its plan already written.", "请求自带写好的计划。"],
  "grounds.with_staff": ["The conversation was with staff, so the assistant kept out of it.", "对话已转人工，智能客服未作处理。"],
});

const Part = ({ title, children }) => html`<section><h3>${t(title)}</h3>${children}</section>`;

export function Run({ run }) {
  const facts = sourced(run.facts);
  return html`<div class="card run">
    <p class="byline">
      <code>${run.request_id}</code>
      ${run.temporal_url ? html`<a href=${run.temporal_url} target="_blank" rel="noreferrer">${t("runs.temporal")}</a>` : html`<code>${run.workflow_id}</code>`}
    </p>
    ${run.error && html`<p class="problem">${run.error}</p>`}
    <${Effort} ...${run} />
    <${Part} title="runs.timeline"><${Timeline} run=${run} /><//>
    ${run.grounds && html`<${Part} title="runs.why"><p>${t(`grounds.${run.grounds}`)}</p><${Route} ...${run} /><//>`}
    ${run.actions.length > 0 && html`<${Part} title="runs.actions"><ul class="actions">${run.actions.map((one) => html`<${Action} ...${one} />`)}</ul><//>`}
    ${facts.length > 0 &&
    html`<details>
      <summary>${t("facts.title")}</summary>
      <${Built} by=${() => factList(run.pack, facts)} of=${[JSON.stringify(facts)]} />
    </details>`}
  </div>`;
}

function Effort({ milestones, usage, cost, cost_currency }) {
  const reply = milestones.find((one) => one.kind === "replied");
  const rows = [
    ["runs.firstReply", reply ? duration(reply.ms) : "—"],
    ["runs.calls", number(usage.model_calls)],
    ["runs.tokens", number(usage.tokens)],
    ["runs.cost", cost === null ? html`<span class="muted">${t("runs.noPrices")}</span>` : money(cost, cost_currency, { maximumFractionDigits: 6 })],
  ];
  return html`<dl class="effort">${rows.map(([name, value]) => html`<div><dt>${t(name)}</dt><dd>${value}</dd></div>`)}</dl>`;
}

function Route({ route, usage }) {
  const names = (all) => all.length > 0 && all.map((name) => html`<code>${name}</code>`);
  const isRouted = route.layer !== "none";
  const rows = [
    [t("runs.mode"), isRouted && t(`mode.${route.mode}`, {}, route.mode)],
    [t("runs.confidence"), isRouted && route.confidence > 0 && route.confidence.toFixed(2)],
    [t("runs.skills"), names(route.skills)],
    [t("runs.others"), names(route.candidates.filter((name) => !route.skills.includes(name)))],
    [t("runs.modelTrouble"), [...new Set(usage.model_errors)].join("\n")],
  ];
  return html`<${Pairs} rows=${rows} />`;
}

function Action({ state, summary, reason, decision }) {
  const decided = decision && t(decision.approve ? "runs.approvedBy" : "runs.rejectedBy", { name: decision.by });
  const remarks = [...new Set([decided, decision?.note, reason])].filter(Boolean);
  return html`<li>
    <${Badge} state=${state} />
    <div>${capital(summary)}<p class="muted">${remarks.join(" · ")}</p></div>
  </li>`;
}
