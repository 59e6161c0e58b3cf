// Building elements. A string always becomes a text node, so nothing that is shown can be markup.

import { t } from "./words.js";

/** `h("p.note", {onclick}, "text", child)`. The attributes may be left out; so are empty children. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  if (classes.length) element.classList.add(...classes);
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value || value === 0) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, ...children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

/** The one use of innerHTML: a reply as the server rendered it, with no tag, link or image of its own. */
export function prose(html) {
  const element = h(".prose");
  element.innerHTML = html;
  for (const table of element.querySelectorAll("table")) {
    const frame = h(".scrolls", { tabindex: 0 });
    table.replaceWith(frame);
    frame.append(table);
  }
  return element;
}

/** A double click counts once: by its second half, the next card's Approve may have moved under it. */
export const button = (kind, label, press) =>
  h(`button.${kind}`, { type: "button", onclick: (event) => event.detail > 1 || press() }, label);

export const badge = (state) => h("span.badge", { "data-state": state }, t(`state.${state}`, {}, state));

export const mark = (state) =>
  h("span.mark", { "data-state": state, role: "img", "aria-label": t(`state.${state}`, {}, state) });

export const pairs = (rows) =>
  h("dl.pairs", rows.filter((row) => row?.[1]).map(([name, value]) => h("", h("dt", name), h("dd", value))));

export const disclosure = (summary, ...content) => h("details", h("summary", summary), content);

export const problem = () => h("p.problem", { role: "alert" });

/** A box to write in. Enter submits its form, unless it is choosing a word in an input method. */
export function writingBox(label) {
  const onkeydown = (event) => {
    const isComposing = event.isComposing || event.keyCode === 229; // Safari says so only by the code
    if (event.key !== "Enter" || event.shiftKey || isComposing) return;
    event.preventDefault();
    event.target.form.requestSubmit();
  };
  return h("textarea", { rows: 1, maxlength: 8000, placeholder: label, "aria-label": label, onkeydown });
}

export function form(selector, submit, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  return h(`form.${selector}`, { onsubmit }, children);
}

/** Run `work` unless `part` is busy already, and say in `alert` why it failed, if it does. */
export async function attempt(part, alert, work) {
  if (part.ariaBusy) return;
  part.ariaBusy = "true";
  fill(alert);
  try {
    await work();
  } catch (error) {
    fill(alert, error.message);
  } finally {
    part.ariaBusy = null;
  }
}
