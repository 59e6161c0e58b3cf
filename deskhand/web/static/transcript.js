// A conversation on the screen, built from its events alone: a reload shows just what was there.

import { badge, button, disclosure, fill, h, mark, prose } from "./dom.js";
import { factList, sourced } from "./facts.js";
import { fileList } from "./files.js";
import { showListings } from "./listings.js";
import { productCards } from "./products.js";
import { isRating, showRating, stars } from "./rating.js";
import { clock, t, term } from "./words.js";

export const customerSays = (text) => h(".said.by-customer", h("p", text));

export const shopSays = (html, by, at, ...more) =>
  h(
    ".said.by-shop",
    h("p.byline", h("strong", by ? t("word.staff", { name: by }) : t("word.agent")), h("time", { datetime: at }, clock(at))),
    prose(html),
    more,
  );

/** A reply's text ends with its choices, numbered. Here the buttons stand for those lines. */
function unlist(said, choices) {
  const list = said.querySelector(".prose > ol:last-child");
  if (!list || !choices.length) return;
  [...list.children].slice(-choices.length).forEach((line) => line.remove());
  if (!list.children.length) list.remove();
}

/** That an action awaits a report is for staff. Its customer has been told what comes next. */
const outcome = (state) => (state === "awaiting_report" ? h("span.badge", { "data-state": "done" }, t("chat.confirmed")) : badge(state));

/** One request's steps: open while it is worked on, and folded away once it has a reply. */
class Progress {
  #rows = new Map();
  #fannedOut = new Set();
  #summary = h("summary", mark("running"), t("chat.thinking"));
  #list = h("ol");
  #hasReply = false;
  element = h("details.progress", { open: true, "aria-live": "off" }, this.#summary, this.#list);

  constructor(pack) {
    this.pack = pack;
  }

  set({ step, tool, summary }, state) {
    if (this.#fannedOut.has(step)) return;
    if (!this.#rows.has(step)) {
      if (state === "skipped") return; // a branch that was not needed
      this.#rows.set(step, { name: term(this.pack, ["tool"], tool ?? step), row: this.#newRow(step, state) });
    }
    const { name, row } = this.#rows.get(step);
    fill(row, mark(state), h("span.name", name), summary && h("span.found", summary));
    if (this.#hasReply) this.#count();
  }

  /** A step that was not announced goes before those still to come. `a[0]` and `a[1]` replace `a`. */
  #newRow(step, state) {
    const next = state === "planned" ? null : this.#list.querySelector('[data-state="planned"]')?.parentElement;
    const row = this.#list.insertBefore(h("li"), next ?? null);
    const [whole, part] = step.split("[");
    if (part) {
      this.#fannedOut.add(whole);
      this.#rows.get(whole)?.row.remove();
      this.#rows.delete(whole);
    }
    return row;
  }

  finish() {
    if (!this.#hasReply) this.element.open = false;
    this.element.classList.add("finished");
    this.#hasReply = true;
    this.#count();
  }

  #count() {
    const count = this.#rows.size;
    this.element.hidden = !count;
    fill(this.#summary, t(count === 1 ? "chat.step" : "chat.steps", { count }));
  }
}

export class Transcript {
  #progress = new Map(); // by request
  #offers = new Map(); // by action: the buttons that are on the screen
  #choices = null; // those of the last reply
  #stars = null;
  #handOver = null;
  element = h(".transcript", { role: "log" });

  /** `answer` sends a button's message. */
  constructor(pack, answer) {
    this.pack = pack;
    this.answer = answer;
  }

  show(name, event) {
    const progress = this.#progress.get(event.request_id);
    switch (name) {
      case "message":
        return this.#begin(event);
      case "taken_up":
        return this.element.append(this.#follow(event.request_id));
      case "plan":
        return event.steps.forEach((step) => progress.set(step, "planned"));
      case "step_start":
        return progress.set(event, "running");
      case "step_wait":
        return progress.set(event, "waiting");
      case "step_end":
        return progress.set(event, event.status);
      case "reply":
        this.#reply(event);
        return this.#stand(event, progress);
      case "status":
        return this.#stand(event, progress);
      case "action":
        return this.#moved(event.action);
      case "rated":
        return this.#stars && showRating(this.#stars, event.rating);
      case "given_back":
        this.#handOver?.remove();
        return this.element.append(h("p.notice", t("chat.givenBack")));
    }
  }

  #begin({ request_id, text, attachments, signed_in, by_staff }) {
    if (by_staff) return this.#follow(request_id); // they acted for the customer, who sees only the outcome
    const said = [text && customerSays(text), fileList(attachments), signed_in && h("p.notice", t("chat.signedIn"))].filter(Boolean);
    this.element.append(...(said.length ? said : [customerSays(t("word.plan"))]), this.#follow(request_id));
  }

  #follow(request_id) {
    const progress = new Progress(this.pack);
    this.#progress.set(request_id, progress);
    return progress.element;
  }

  #reply({ request_id, html, by, at, offers, choices, facts }) {
    const sources = sourced(facts);
    if (by) this.#handOver?.remove();
    if (this.#choices) this.#choices.disabled = true;
    this.#choices = choices.length && !isRating(choices) ? this.#choose(choices) : null;
    const said = shopSays(
      html,
      by,
      at,
      this.#choices,
      isRating(choices) && (this.#stars = stars(choices, this.answer)),
      offers.map((offer, place) => this.#offer(request_id, offer, offers.length > 1 && place + 1)),
      sources.length > 0 && disclosure(t("chat.sources"), factList(this.pack, sources)),
    );
    unlist(said, choices);
    showListings(this.pack, facts, said);
    this.element.append(said);
    // Beside an offer, a catalogue's price could be taken for what is to be paid.
    const cards = !offers.length && productCards(this.pack, facts, said.querySelector(".prose").textContent, this.answer);
    if (cards) this.element.append(cards);
  }

  #choose(choices) {
    const item = ({ id, label }) => h("li", button("plain", label, () => this.answer(group, { choice: id })));
    const group = h("fieldset.choices", { "aria-label": t("chat.choices") }, h("ol", choices.map(item)));
    return group;
  }

  #moved({ id, state, was_replaced, covers }) {
    if (state === "done" && covers?.length) state = "awaiting_report"; // a quote, whose work is still to come
    if (state !== "needs_confirmation") this.#settle(id, was_replaced ? "replaced" : state);
  }

  /** A later reply may show an offer again. It still belongs to the request that first showed it. */
  #offer(shownBy, { action_id, terms }, number) {
    const request_id = this.#offers.get(action_id)?.request_id ?? shownBy;
    this.#settle(action_id);
    const name = number && t("chat.item", { number });
    const label = name && h("span.muted", name);
    const press = (word) => () => this.answer(row, { [word]: action_id, terms });
    const row = h(
      ".offer",
      { role: "group", "aria-label": name },
      label,
      button("primary", t("chat.confirm"), press("confirm")),
      button("plain", t("chat.decline"), press("decline")),
    );
    this.#offers.set(action_id, { request_id, row, label });
    return row;
  }

  /** Replace an action's buttons by where it stands, if that is known. */
  #settle(action_id, state) {
    const offer = this.#offers.get(action_id);
    if (offer) fill(offer.row, state && [offer.label, outcome(state)]).ariaBusy = null;
  }

  #stand({ request_id, status, by, offers = [] }, progress) {
    progress.finish();
    if (status === "handed_off") {
      if (by) return;
      this.#handOver?.remove();
      this.#handOver = this.element.appendChild(h("p.notice", t("chat.withStaff")));
    } else if (status !== "needs_confirmation") {
      // An action that began in another conversation sends no events of its own to this one.
      for (const [action_id, offer] of this.#offers) {
        if (offers.some((shown) => shown.action_id === action_id)) continue;
        if (offer.request_id === request_id && offer.row.querySelector("button")) this.#settle(action_id);
      }
    }
  }
}
