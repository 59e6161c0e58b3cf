// A run's steps as bars on one axis, so that those which ran side by side overlap.

import { addPhrases, duration, number, t } from "../words.js";
import { Badge, html } from "./ui.js";

addPhrases({
  "runs.routing": ["Route and plan", "路由与规划"],
  "runs.composing": ["Compose the reply", "生成回复"],
  "runs.modelCall": ["Model: {purpose}", "模型：{purpose}"],
  "runs.inOut": ["{model} · {input} tokens in, {output} out", "{model} · 输入 {input}，输出 {output} token"],
  "runs.later": ["After the first reply", "首次回复之后"],
  "runs.arguments": ["Arguments", "参数"],
  "runs.result": ["Result", "结果"],
  "milestone.planned": ["Planned again", "重新规划"],
  "milestone.replied": ["Replied", "回复"],
});

// A step that waits days for a person would squeeze all the others into a line, so the axis ends
// at the first reply, and what came later is listed under it.
export function Timeline({ run }) {
  const reply = run.milestones.find((one) => one.kind === "replied");
  const spans = spansOf(run, reply);
  const end = Math.max(1, reply?.ms ?? Math.max(0, ...spans.flatMap((span) => [span.start ?? 0, span.end ?? 0])));
  const later = reply ? run.milestones.slice(run.milestones.indexOf(reply) + 1) : [];
  return html`<div class="timeline">${spans.map(({ id, ...span }) => html`<${Span} key=${id} ...${span} axisEnd=${end} />`)}</div>
    ${later.length > 0 &&
    html`<div>
      <h4>${t("runs.later")}</h4>
      <ol class="milestones">${later.map((one) => html`<${Milestone} ...${one} />`)}</ol>
    </div>`}`;
}

const Milestone = ({ kind, state, tool, ms }) =>
  html`<li>
    <span class="muted">+${duration(ms)}</span>
    ${tool ? html`<code>${tool}</code>` : t(`milestone.${kind}`)} ${kind !== "planned" && html`<${Badge} state=${state} />`}
  </li>`;

function spansOf(run, reply) {
  const plan = run.milestones.find((one) => one.kind === "planned");
  const steps = run.steps.map((step) => ({
    id: `step ${step.id}`,
    name: html`<code>${step.tool}</code>`,
    state: step.status,
    start: step.start_ms,
    end: step.end_ms,
    summary: step.error ?? step.summary,
    data: { "runs.arguments": step.args, "runs.result": step.result },
  }));
  const calls = run.model_calls.map((call, place) => ({
    id: `call ${place}`,
    name: t("runs.modelCall", call),
    state: call.failure ? "failed" : "done",
    tone: call.failure ? "failed" : "model",
    start: call.start_ms,
    end: call.end_ms,
    summary: call.failure ?? t("runs.inOut", { ...call, input: number(call.prompt_tokens), output: number(call.completion_tokens) }),
  }));
  const routing = { id: "routing", name: t("runs.routing"), state: plan ? "done" : reply ? "failed" : "running", tone: "engine", start: 0, end: plan?.ms };
  const spans = [routing, ...steps, ...calls];
  if (reply) {
    const start = Math.max(0, ...[routing, ...steps].flatMap((span) => [span.start, span.end]).filter((ms) => ms <= reply.ms));
    spans.push({ id: "reply", name: t("runs.composing"), state: "done", tone: "engine", start, end: reply.ms });
  }
  return spans.sort((a, b) => (a.start ?? Number.MAX_VALUE) - (b.start ?? Number.MAX_VALUE));
}

function Span({ name, state, tone = state, start, end, summary, data, axisEnd }) {
  const share = (ms) => (100 * Math.min(ms ?? axisEnd, axisEnd)) / axisEnd;
  const place = { left: `${Math.min(share(start), 99.5)}%`, width: `${share(end) - share(start)}%` };
  const line = html`<span class="mark" data-state=${state} role="img" aria-label=${t(`state.${state}`, {}, state)} />
    <span class="name">${name}</span>
    <span class="track">${start !== null && html`<span data-state=${tone} style=${place} />`}</span>
    <span class="length">${start !== null && Number.isFinite(end) ? duration(end - start) : t(`state.${state}`)}</span>
    ${summary && html`<span class="found">${summary}</span>`}`;
  if (!data) return html`<div class="span">${line}</div>`;
  const dump = ([title, value]) => value && html`<h4>${t(title)}</h4><pre tabindex="0">${JSON.stringify(value, null, 2)}</pre>`;
  return html`<details><summary class="span">${line}</summary>${Object.entries(data).map(dump)}</details>`;
}
