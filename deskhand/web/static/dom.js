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

const ICONS = {
  chat: "M12 4c-4.7 0-8.5 3.3-8.5 7.4 0 2 .9 3.9 2.5 5.2L5.4 20.5l4.1-1.9c.8.2 1.6.2 2.5.2 4.7 0 8.5-3.3 8.5-7.4S16.7 4 12 4z",
  clip: "M19.5 11.5l-7.4 7.4a4.6 4.6 0 0 1-6.5-6.5l7.8-7.8a3.1 3.1 0 0 1 4.4 4.4l-7.7 7.7a1.5 1.5 0 0 1-2.2-2.2l7-7",
  cross: "M6 6l12 12M18 6L6 18",
  down: "M6 9.5l6 6 6-6",
  new: "M11 5H7a2 2 0 0 0-2 2v10a2 2 0 0 0 2 2h10a2 2 0 0 0 2-2v-4M10 14l.6-3 7-7 2.4 2.4-7 7z",
  person: "M12 12a4 4 0 1 0 0-8 4 4 0 0 0 0 8zM4.5 20.5c1-3.5 4-5 7.5-5s6.5 1.5 7.5 5",
  star: "M12 3l2.8 5.8 6.2.9-4.5 4.4 1.1 6.3-5.6-3-5.6 3 1.1-6.3L3 9.7l6.2-.9z",
  up: "M12 19V5M6 11l6-6 6 6",
};

export function icon(name) {
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.ariaHidden = "true";
  path.setAttribute("d", ICONS[name]);
  svg.append(path);
  return svg;
}

export const iconButton = (name, label, onclick) => h("button.icon", { type: "button", "aria-label": label, title: label, onclick }, icon(name));

/** In a frame, the focus is the surrounding page's until somebody brings it here. */
export const mayTakeFocus = () => window === top || document.hasFocus();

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

/** Enter submits a text box's form, unless it is choosing a word in an input method. */
export function submitOnEnter(event) {
  const isComposing = event.isComposing || event.keyCode === 229; // Safari says so only by the code
  if (event.key !== "Enter" || event.shiftKey || isComposing) return;
  event.preventDefault();
  event.target.form.requestSubmit();
}

export const writingBox = (label) => h("textarea", { rows: 1, maxlength: 8000, placeholder: label, "aria-label": label, onkeydown: submitOnEnter });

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
