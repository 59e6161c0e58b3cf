// The chat page: the caller's conversations, one of them live, and a box to write in.

import { follow, get, newId, place, post } from "./api.js";
import { attempt, button, fill, form, h, problem, writingBox } from "./dom.js";
import { Transcript } from "./transcript.js";
import { clock, t } from "./words.js";

const NEAR_THE_END = 120; // pixels; whoever has scrolled further up is left to read

const list = h("ul.rows");
const side = h("aside", button("plain", t("chat.new"), () => open(newId())), h("h2", t("chat.earlier")), list);
const toggle = button("quiet", t("chat.earlier"), () => showSide(toggle.ariaExpanded !== "true"));
const scroller = h(".scroller", { tabindex: 0, role: "region", "aria-label": t("page.chat") });
const connection = h("p.notice", { role: "status" });
const alert = problem();
const box = writingBox(t("chat.write"));
const composer = form("composer", sendText, box, h("button.primary", t("word.send")));

let conversations = [];
let current; // {id, pack, following}
let unsent; // the last message that failed, so that trying again cannot send it twice

export async function show(main) {
  fill(main, side, h("section", h(".switcher", toggle), scroller, h("footer", connection, alert, composer)));
  // A phone's keyboard takes room from the end, which is where the latest reply is.
  let height = scroller.clientHeight;
  new ResizeObserver(() => {
    scroller.scrollTop += Math.max(0, height - scroller.clientHeight);
    height = scroller.clientHeight;
  }).observe(scroller);
  await attempt(list, alert, loadList);
  open(place.get("conversation") ?? conversations[0]?.conversation_id ?? newId());
}

function showSide(isShown) {
  toggle.ariaExpanded = String(isShown);
  side.classList.toggle("shown", isShown);
  if (isShown) side.querySelector("button").focus();
}

async function loadList() {
  const pack = place.get("pack");
  conversations = (await get("conversations")).filter((first) => !pack || first.pack === pack);
  drawList();
}

function drawList() {
  const row = ({ conversation_id, text, accepted_at }) =>
    h(
      "button",
      { type: "button", "aria-current": conversation_id === current?.id && "true", onclick: () => open(conversation_id) },
      h("span.title", text || t("word.plan")),
      h("span.muted", clock(accepted_at)),
    );
  fill(list, conversations.map((first) => h("li", row(first))));
}

function open(id) {
  current?.following.abort();
  const pack = conversations.find((first) => first.conversation_id === id)?.pack ?? place.get("pack");
  current = { id, pack, following: new AbortController() };
  place.set("conversation", id);
  const transcript = new Transcript(pack, pressButton);
  const welcome = h(".welcome", h("h1", t("chat.welcome")), h("p.muted", t("chat.hint")));
  fill(scroller, welcome, transcript.element);
  drawList();
  showSide(false);
  box.focus();

  const onEvent = (name, event) => {
    const wasAtEnd = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < NEAR_THE_END;
    welcome.remove();
    transcript.show(name, event);
    if (name === "reply") fill(connection);
    if (wasAtEnd || name === "message") scroller.scrollTop = scroller.scrollHeight;
  };
  follow(id, current.following.signal, onEvent, (trouble) => fill(connection, trouble));
}

function sendText() {
  const text = box.value.trim();
  if (!text) return;
  attempt(composer, alert, async () => {
    await send({ text, context: { order: place.get("order"), product: place.get("product") } });
    box.value = box.value.trim().replace(text, ""); // they may have typed on meanwhile
  });
}

function pressButton(row, answer) {
  box.focus({ preventScroll: true }); // the button is about to go
  attempt(row, alert, () => send(answer, "wait=10"));
}

/** The reply is left to the stream. */
async function send(message, query = "wait=0") {
  const { id, pack } = current;
  const key = JSON.stringify([id, message]);
  if (unsent?.key !== key) unsent = { key, request_id: newId() };
  try {
    const body = { ...message, pack, request_id: unsent.request_id };
    await post(`conversations/${encodeURIComponent(id)}/messages?${query}`, body);
  } catch (error) {
    if (!error.isKept) throw error;
    fill(connection, t("chat.kept"));
  }
  unsent = null;
  if (!conversations.some((first) => first.conversation_id === id)) loadList().catch(() => {});
}
