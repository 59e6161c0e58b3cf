// The chat page: the caller's conversations, and one of them live.

import { get, newId, place } from "./api.js";
import { Conversation } from "./conversation.js";
import { button, fill, h, mayTakeFocus } from "./dom.js";
import { forThisTab } from "./storage.js";
import { clock, t } from "./words.js";

const list = h("ul.rows");
const side = h("aside", button("plain", t("chat.new"), () => open(newId())), h("h2", t("chat.earlier")), list);
const toggle = button("quiet", t("chat.earlier"), () => showSide(toggle.ariaExpanded !== "true"));

let conversations = [];
let chat;
let current;

export async function show(main, who) {
  chat = new Conversation({
    welcome: h(".welcome", h("h1", t("chat.welcome")), h("p.muted", t("chat.hint"))),
    isForStaff: who.role === "staff",
    context: () => ({ order: place.get("order"), product: place.get("product") }),
    onEvent: (name) => name === "message" && !firstOf(current) && loadList(),
    onRefusal: (error) => chat.tell(error.status === 401 ? t("chat.signedOut") : error.message),
  });
  // A new token comes with a reload.
  const draft = forThisTab(`draft.${who.sub}`);
  chat.draft = draft.get() ?? "";
  for (const event of ["reloading", "pagehide"]) addEventListener(event, () => draft.set(chat.draft));

  fill(main, side, h("section.conversation", h(".switcher", toggle), chat.scroller, chat.footer));
  await loadList();
  open(place.get("conversation") ?? conversations[0]?.conversation_id ?? newId());
}

const firstOf = (id) => conversations.find((first) => first.conversation_id === id);

function showSide(isShown) {
  toggle.ariaExpanded = String(isShown);
  side.classList.toggle("shown", isShown);
  if (isShown) side.querySelector("button").focus();
}

async function loadList() {
  const pack = place.get("pack");
  try {
    conversations = (await get("conversations")).filter((first) => !pack || first.pack === pack);
  } catch (error) {
    chat.fail(error);
  }
  drawList();
}

function drawList() {
  const row = ({ conversation_id, text, files, by_staff, accepted_at }) =>
    h(
      "button",
      { type: "button", "aria-current": conversation_id === current && "true", onclick: () => open(conversation_id) },
      h("span.title", text || t(files ? "files.title" : by_staff ? "word.byStaff" : "word.plan")),
      h("span.muted", clock(accepted_at)),
    );
  fill(list, conversations.map((first) => h("li", row(first))));
}

function open(id) {
  current = id;
  place.set("conversation", id);
  chat.open(id, firstOf(id)?.pack ?? place.get("pack"));
  drawList();
  showSide(false);
  if (mayTakeFocus()) chat.focus();
}
