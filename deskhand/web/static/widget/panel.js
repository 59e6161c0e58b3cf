// The widget's chat, in its frame: a heading in the shop's colour, and one conversation.

import { get, renewWith } from "../api.js";
import { Conversation } from "../conversation.js";
import { button, fill, h, icon, iconButton } from "../dom.js";
import { learnTerms, language, speak, t } from "../words.js";
import { ask, greeting, listen } from "./host.js";
import { Session } from "./session.js";

const CODE_OR_CARD = /\d(?:[\s-]?\d){5}/;

class Panel {
  #standing = h("p");
  #unread = []; // the ids of replies that came while the chat was closed
  #isOpen = false;
  #hasTerms = false;
  #shown; // who and what is on the screen
  #work = Promise.resolve();

  constructor({ name, pack, draft }) {
    this.session = new Session(pack);
    this.chat = new Conversation({
      welcome: h(".welcome.stays", h("h2", t("chat.welcome")), h("p", t("chat.hint"))),
      prepare: () => this.#prepare(),
      context: () => ask("context"),
      onEvent: (...event) => this.#heard(...event),
      onRefusal: (error) => this.#refused(error),
      onDraft: (text) => ask("draft", CODE_OR_CARD.test(text.normalize("NFKC")) ? "" : text),
    });
    this.chat.draft = draft ?? "";
    this.restart = iconButton("new", t("chat.new"), () => this.question.showModal());
    this.question = this.#restartQuestion();
    const title = name || t("widget.title");
    const header = h(
      "header",
      h("span.avatar", { "aria-hidden": "true" }, name ? [...name][0].toUpperCase() : icon("chat")),
      h(".names", h("h1", title), this.#standing),
      this.restart,
      iconButton("down", t("widget.close"), () => ask("close")),
    );
    document.title = title;
    fill(document.body, header, h("main.conversation", this.chat.scroller, this.chat.footer), this.question);
    this.#draw();

    renewWith(() => this.session.renew());
    addEventListener("keydown", ({ key, isComposing }) => key === "Escape" && !isComposing && !this.question.open && ask("close"));
    listen({ show: (how) => this.#show(how), hide: () => (this.#isOpen = false), identify: () => this.#identify() });
  }

  #restartQuestion() {
    const close = () => question.close();
    const restart = async () => {
      close();
      await this.#change(() => this.session.leave());
      this.chat.focus();
    };
    const buttons = h(".offer", button("plain", t("widget.stay"), close), button("primary", t("chat.new"), restart));
    const question = h("dialog", { "aria-label": t("chat.new") }, h("p", t("widget.restart")), buttons);
    return question;
  }

  #show({ takesFocus }) {
    this.#isOpen = true;
    if (this.#unread.length) this.session.see(this.#unread.splice(0).pop());
    this.chat.scrollToLatest();
    if (takesFocus) this.chat.focus();
    this.#identify();
  }

  #identify() {
    this.#change(() => this.session.refresh()).catch((error) => this.chat.tell(error.message));
  }

  /** A message must not go to another conversation than the one that it was written in. */
  #prepare() {
    return this.#change(async () => {
      if (this.session.conversation) return;
      await this.session.refresh();
      if (!this.session.conversation) await this.session.begin();
    });
  }

  /** The session changes one step at a time, and the screen follows. */
  #change(step) {
    const done = this.#work.then(step).then(() => this.#draw());
    this.#work = done.catch(() => {});
    return done;
  }

  async #draw() {
    const { customer, conversation, pack } = this.session;
    const wanted = JSON.stringify([customer, conversation]);
    if (wanted === this.#shown) return;
    this.#shown = wanted;
    this.#unread = [];
    this.restart.hidden = !conversation;
    fill(this.#standing, t("chat.automated"));
    if (conversation && !this.#hasTerms) {
      const terms = await get(`terms?language=${language}`, { token: this.session.token }).catch(() => null);
      learnTerms(terms ?? {});
      this.#hasTerms = Boolean(terms);
    }
    this.chat.open(conversation, pack);
  }

  #heard(name, event, id) {
    if (event.status === "handed_off") fill(this.#standing, t("widget.withStaff"));
    if (name === "given_back") fill(this.#standing, t("chat.automated"));
    if (name !== "reply" || !this.session.isNews(id)) return;
    if (this.#isOpen) this.session.see(id);
    else ask("unread", this.#unread.push(id));
  }

  /** The session or its conversation has ended. What they have typed stays, for a new one. */
  async #refused({ status }) {
    const { customer, conversation, token } = this.session;
    if (!token) return; // a stream and a message can both be refused, and the first has said why
    await this.#change(() => {
      if (conversation !== this.session.conversation) return;
      return status === 401 ? this.session.expire() : this.session.leave({ keepsVisitor: true });
    });
    if (status === 401) this.chat.tell(t(customer ? "chat.signedOut" : "widget.ended"));
    else this.chat.tell(t(customer ? "widget.ended" : "widget.closed")); // a code's sign-in has run out
  }
}

greeting.then(async (start) => {
  await speak(start.language);
  for (const [name, colour] of Object.entries(start.colours)) {
    document.documentElement.style.setProperty(`--${name.replaceAll("_", "-")}`, colour);
  }
  new Panel(start);
  ask("ready");
});
