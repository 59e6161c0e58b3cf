// A run's steps as bars on one axis, so that those which ran side by side overlap.

import { badge, h, mark } from "./dom.js";
import { duration, number, t } from "./words.js";

// A step that waits days for a person would squeeze all the others into a line, so the axis ends
// at the first reply, and what came later is listed under it.
export function timeline(run) {
  const reply = run.milestones.find((one) => one.kind === "replied");
  const spans = spansOf(run, reply);
  const end = Math.max(1, reply?.ms ?? Math.max(0, ...spans.flatMap((span) => [span.start ?? 0, span.end ?? 0])));
  const later = reply ? run.milestones.slice(run.milestones.indexOf(reply) + 1) : [];
  const milestone = ({ kind, state, tool, ms }) =>
    h("li", h("span.muted", `+${duration(ms)}`), tool ? h("code", tool) : t(`milestone.${kind}`), kind !== "planned" && badge(state));
  return [
    h(".timeline", spans.map((span) => bar(span, end))),
    later.length > 0 && h("", h("h4", t("runs.later")), h("ol.milestones", later.map(milestone))),
  ];
}

function spansOf(run, reply) {
  const plan = run.milestones.find((one) => one.kind === "planned");
  const steps = run.steps.map((step) => ({
    name: h("code", step.tool),
    state: step.status,
    start: step.start_ms,
    end: step.end_ms,
    summary: step.error ?? step.summary,
    data: { "runs.arguments": step.args, "runs.result": step.result },
  }));
  const calls = run.model_calls.map((call) => ({
    name: t("runs.modelCall", call),
    state: call.failure ? "failed" : "done",
    isModel: true,
    start: call.start_ms,
    end: call.end_ms,
    summary: call.failure ?? t("runs.inOut", { ...call, input: number(call.prompt_tokens), output: number(call.completion_tokens) }),
  }));
  const routing = { name: t("runs.routing"), state: plan ? "done" : reply ? "failed" : "running", isEngine: true, start: 0, end: plan?.ms };
  const spans = [routing, ...steps, ...calls];
  if (reply) {
    const start = Math.max(0, ...[routing, ...steps].flatMap((span) => [span.start, span.end]).filter((ms) => ms <= reply.ms));
    spans.push({ name: t("runs.composing"), state: "done", isEngine: true, start, end: reply.ms });
  }
  return spans.sort((a, b) => (a.start ?? Number.MAX_VALUE) - (b.start ?? Number.MAX_VALUE));
}

function bar({ name, state, start, end, summary, data, isModel, isEngine }, axisEnd) {
  const share = (ms) => (100 * Math.min(ms ?? axisEnd, axisEnd)) / axisEnd;
  const drawn = start !== null && h("span", { "data-state": isEngine ? "engine" : isModel && state === "done" ? "model" : state });
  if (drawn) Object.assign(drawn.style, { left: `${Math.min(share(start), 99.5)}%`, width: `${share(end) - share(start)}%` });
  const length = start !== null && Number.isFinite(end) ? duration(end - start) : t(`state.${state}`);
  const line = [mark(state), h("span.name", name), h("span.track", drawn), h("span.length", length), summary && h("span.found", summary)];
  if (!data) return h(".span", line);
  const dump = ([title, value]) => value && [h("h4", t(title)), h("pre", { tabindex: 0 }, JSON.stringify(value, null, 2))];
  return h("details", h("summary.span", line), Object.entries(data).map(dump));
}
