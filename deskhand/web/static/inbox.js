// The supervisor's inbox: what awaits approval, and conversations that were handed over.

import { get, poll, post } from "./api.js";
import { attempt, badge, button, disclosure, fill, form, h, problem, writingBox } from "./dom.js";
import { evidence, factList } from "./facts.js";
import { customerSays, shopSays } from "./transcript.js";
import { capital, money, relative, t } from "./words.js";

const REFRESH_MS = 3000;

/** Cards that keep their place, and whatever is typed in them, while the list changes around them. */
class Tray {
  #cards = new Map();
  #count = h("span.count");
  #list = h(".cards");

  constructor(title, whenEmpty, keyOf, makeCard) {
    Object.assign(this, { keyOf, makeCard });
    this.heading = h("h2", { tabindex: -1 }, title, this.#count);
    this.outcome = h("p.outcome", { role: "status" });
    this.element = h("section", this.heading, this.outcome, this.#list, h("p.empty", whenEmpty));
  }

  update(items) {
    const byKey = new Map(items.map((item) => [this.keyOf(item), item]));
    for (const [key, card] of this.#cards) {
      if (byKey.has(key)) continue;
      if (card.element.contains(document.activeElement)) this.heading.focus();
      card.element.remove();
      this.#cards.delete(key);
    }
    for (const [key, item] of byKey) {
      if (!this.#cards.has(key)) {
        this.#cards.set(key, this.makeCard(item));
        this.#list.append(this.#cards.get(key).element);
      }
      this.#cards.get(key).update(item);
    }
    fill(this.#count, items.length);
  }

  /** Do what ends a card's stay here, and say how it went where that will still be seen. */
  async conclude(path, body, success) {
    try {
      await post(path, body);
      fill(this.outcome, success).dataset.state = "done";
    } catch (error) {
      if (error.status !== 409) throw error;
      fill(this.outcome, error.message).dataset.state = "failed";
    }
    await refresh();
  }
}

const approvals = new Tray(t("inbox.approvals"), t("inbox.noApprovals"), (one) => one.id + one.terms, approvalCard);
const handoffs = new Tray(t("inbox.handoffs"), t("inbox.noHandoffs"), (one) => one.conversation_id, handoffCard);

export function show(main) {
  const alert = problem();
  fill(main, h("h1.unseen", t("page.inbox")), alert, h(".trays", approvals.element, handoffs.element));
  poll(REFRESH_MS, alert, refresh);
}

let asked = 0;
let shown = 0;

async function refresh() {
  const turn = ++asked;
  const [waiting, withStaff] = await Promise.all([get("approvals"), get("handoffs")]);
  if (turn < shown) return; // overtaken, and it would bring back a card that has just gone
  shown = turn;
  approvals.update(waiting);
  handoffs.update(withStaff);
  const count = waiting.length + withStaff.length;
  document.title = `${count ? `(${count}) ` : ""}${t("page.inbox")} · Deskhand`;
}

const runLink = (request) => h("a", { href: `runs#${new URLSearchParams({ request })}` }, t("inbox.run"));

function amountOf({ to_customer, currency }) {
  if (!currency || !Number(to_customer)) return null;
  const direction = to_customer.startsWith("-") ? "inbox.fromCustomer" : "inbox.toCustomer";
  return h("p.amount", h("strong", money(to_customer.replace("-", ""), currency)), h("span.muted", t(direction)));
}

function approvalCard(action) {
  const { id, terms, summary, verdict } = action;
  const [byline, alert] = [h("p.byline"), problem()];
  const note = h("input", { maxlength: 2000, placeholder: t("inbox.note"), "aria-label": t("inbox.note") });
  const decide = (approve) => () =>
    attempt(element, alert, () =>
      approvals.conclude(
        `approvals/${id}`,
        { approve, note: note.value, terms },
        t(approve ? "inbox.approved" : "inbox.rejected", { what: summary }),
      ),
    );
  const element = h(
    "article.card",
    h("header", h("", h("h3", capital(summary)), byline), amountOf(action)),
    h(
      ".verdict",
      h("h4", t("inbox.verdict")),
      h("p", action.reason),
      h("p.muted", t("inbox.rule", { rule: verdict.rule, version: verdict.policy_version })),
    ),
    action.messages.length > 0 && h("", h("h4", t("inbox.said")), action.messages.map((text) => h("blockquote", text))),
    h("", h("h4.spread", t("inbox.evidence"), runLink(action.request_id)), evidence(action.pack, verdict.inputs)),
    alert,
    h("footer", note, button("danger", t("inbox.reject"), decide(false)), button("primary", t("inbox.approve"), decide(true))),
  );
  const update = ({ customer_id, since, expires_at, escalated, reminded }) =>
    fill(
      byline,
      [customer_id, relative(since), t("inbox.expires", { time: relative(expires_at) })].filter(Boolean).join(" · "),
      escalated ? badge("escalated") : reminded && badge("reminded"),
    );
  return { element, update };
}

function handoffCard({ conversation_id, customer_id, pack, facts }) {
  const path = `handoffs/${encodeURIComponent(conversation_id)}`;
  const [byline, alert, box] = [h("p.byline"), problem(), writingBox(t("inbox.reply"))];
  const lines = h(".transcript", { role: "log", tabindex: 0 });
  const standing = h("ul.actions");
  let seen = 0;

  const reply = () =>
    box.value.trim() &&
    attempt(element, alert, async () => {
      await post(`${path}/reply`, { text: box.value });
      box.value = "";
      await refresh();
    });
  const giveBack = () => attempt(element, alert, () => handoffs.conclude(`${path}/give-back`, {}, t("inbox.givenBack")));
  const element = h(
    "article.card",
    h("header", h("", h("h3", customer_id ?? t("word.guest")), byline), button("plain", t("inbox.giveBack"), giveBack)),
    lines,
    standing,
    facts.length > 0 && disclosure(t("facts.title"), factList(pack, facts)),
    alert,
    form("composer", reply, box, h("button.primary", t("word.send"))),
  );

  function update({ since, transcript, actions }) {
    fill(byline, relative(since));
    fill(standing, actions.map((action) => h("li", badge(action.state), capital(action.summary))));
    for (const { seq, html, text, speaker, at } of transcript.filter((line) => line.seq > seen)) {
      lines.append(html === null ? customerSays(text) : shopSays(html, speaker !== "agent" && speaker, at));
      lines.scrollTop = lines.scrollHeight;
      seen = seq;
    }
  }
  return { element, update };
}
