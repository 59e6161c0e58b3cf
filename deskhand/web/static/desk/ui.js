// The components and hooks that the desk's pages share.

import htm from "../vendor/htm.js";
import { useContext, useEffect, useLayoutEffect, useRef, useState } from "../vendor/hooks.js";
import { createContext, h } from "../vendor/preact.js";
import { get } from "../api.js";
import { prose } from "../dom.js";
import { forThisTab } from "../storage.js";
import { addPhrases, language, t } from "../words.js";

export { useEffect, useLayoutEffect, useMemo, useRef, useState } from "../vendor/hooks.js";

addPhrases({
  "word.close": ["Close", "关闭"],
  "word.cancel": ["Cancel", "取消"],
  "word.visitor": ["Visitor", "访客"],
  "word.loading": ["Loading…", "加载中…"],
});

export const html = htm.bind(h);

/** What staff call the person in a conversation. An id that starts with ~ is Deskhand's own. */
export function whose({ customer_name, customer_id, staff }) {
  const id = customer_id?.startsWith("~") ? `${t("word.visitor")} ${customer_id.slice(-4)}` : customer_id;
  return customer_name ?? staff ?? id ?? t("word.guest");
}

/** By pack, the address of the module of its own page. */
export const packModules = {};

export const Me = createContext(null);

/** Who is signed in: `{name, role, may(right)}`. */
export const useMe = () => useContext(Me);

/** A module awaits this at its top, for a style sheet of its own. */
export function addStyles(address) {
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href: address });
  document.head.append(link);
  return new Promise((resolve) => (link.onload = link.onerror = resolve));
}

/** An API path with its parameters, less the empty ones, and the reader's language. */
export function query(path, parameters = {}) {
  const given = Object.entries({ ...parameters, language }).filter(([, value]) => value || value === 0);
  return `${path}?${new URLSearchParams(given)}`;
}

/**
 * GET `path`, again when it changes, and `every` so many milliseconds while the tab is in sight.
 * `data` stays until newer data comes; `isFresh` says whether it is this path's.
 */
export function useLoad(path, { every } = {}) {
  const [state, setState] = useState({});
  const reload = useRef();
  useEffect(() => {
    let [asked, shown, timer] = [0, 0];
    reload.current = async () => {
      if (!path) return;
      clearTimeout(timer);
      const turn = ++asked;
      const outcome = await get(path).then(
        (data) => ({ data, error: null, of: path }),
        (error) => ({ error }),
      );
      if (turn < shown) return; // overtaken, and it would bring back what has just gone
      shown = turn;
      setState((before) => ({ ...before, ...outcome }));
      if (every && turn === asked) timer = setTimeout(whenInSight, every);
    };
    const whenInSight = () => document.hidden || reload.current();
    if (every) document.addEventListener("visibilitychange", whenInSight);
    reload.current();
    return () => {
      shown = Infinity;
      clearTimeout(timer);
      document.removeEventListener("visibilitychange", whenInSight);
    };
  }, [path, every]);
  return { data: state.data, error: state.error, isFresh: state.of === path, reload: () => reload.current() };
}

/** `run(work)` does one piece of work at a time, and keeps why it failed. */
export function useAttempt() {
  const [state, setState] = useState({});
  const isBusy = useRef(false);
  async function run(work) {
    if (isBusy.current) return;
    isBusy.current = true;
    setState({ busy: true });
    try {
      await work();
      setState({});
    } catch (error) {
      setState({ error });
    } finally {
      isBusy.current = false;
    }
  }
  return { run, busy: state.busy, error: state.error };
}

/** Like `useState`, for what somebody has typed: it outlasts the component, a reload and a new sign-in. */
export function useKept(name, initial = "") {
  const kept = forThisTab(`desk.${useMe().name}.${name}`);
  const read = () => JSON.parse(kept.get()) ?? initial;
  const [, redraw] = useState();
  function keep(next) {
    const value = typeof next === "function" ? next(read()) : next;
    kept.set(value === initial ? null : JSON.stringify(value));
    redraw({});
  }
  return [read(), keep];
}

/** `value`, once it has stopped changing. */
export function useSettled(value, ms = 250) {
  const [settled, settle] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => settle(value), ms);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}

/** Shows what one of the chat's DOM builders makes, and builds it again when `of` changes. */
export function Built({ by, of = [] }) {
  const holder = useRef();
  useLayoutEffect(() => holder.current.replaceChildren(by() || ""), of);
  return html`<div class="built" ref=${holder} />`;
}

/** A reply as the server rendered it. */
export const Prose = ({ html: rendered }) => html`<${Built} by=${() => prose(rendered)} of=${[rendered]} />`;

/** A double click counts once. */
export const Button = ({ kind = "plain", onPress, children, ...rest }) =>
  html`<button type="button" class=${kind} onClick=${(event) => event.detail > 1 || onPress()} ...${rest}>${children}</button>`;

export function Form({ onSubmit, busy, children, ...rest }) {
  const submit = (event) => {
    event.preventDefault();
    onSubmit();
  };
  return html`<form onSubmit=${submit} aria-busy=${busy} ...${rest}>${children}</form>`;
}

export const Field = ({ label, value, onValue, as = "input", children, ...rest }) =>
  html`<label class="field">
    <span>${label}</span>
    <${as} value=${value} onInput=${(event) => onValue(event.target.value)} ...${rest}>${children}<//>
  </label>`;

export const Badge = ({ state, children }) =>
  html`<span class="badge" data-state=${state}>${children ?? t(`state.${state}`, {}, state)}</span>`;

/** Staff get the server's own cause, beside the general words if they read Chinese. */
export function Problem({ error }) {
  if (!error) return null;
  const words = !error.cause || error.status >= 429 ? error.message : language === "en" ? error.cause : [...new Set([error.message, error.cause])].join(" ");
  return html`<p class="problem" role="alert">${words}</p>`;
}

export const Loading = ({ error }) => (error ? html`<${Problem} error=${error} />` : html`<p class="empty">${t("word.loading")}</p>`);

export const Pairs = ({ rows }) =>
  html`<dl class="pairs">${rows.filter((row) => row?.[1]).map(([name, value]) => html`<div><dt>${name}</dt><dd>${value}</dd></div>`)}</dl>`;

/** Modal for as long as it is rendered. */
export function Dialog({ title, onClose, children }) {
  const dialog = useRef();
  useLayoutEffect(() => dialog.current.showModal(), []);
  return html`<dialog ref=${dialog} onClose=${onClose} aria-label=${title}>
    <header class="spread">
      <h2>${title}</h2>
      <${Button} kind="quiet" onPress=${() => dialog.current.close()}>${t("word.close")}<//>
    </header>
    ${children}
  </dialog>`;
}
