// The chat page: the caller's conversations, and one of them live.

import { get, newId, place } from "./api.js";
import { Conversation } from "./conversation.js";
import { button, fill, h, mayTakeFocus } from "./dom.js";
import { forGood, forThisTab } from "./storage.js";
import { addPhrases, clock, language, t } from "./words.js";

addPhrases({ "chat.pack": ["Business", "业务"] });

const list = h("ul.rows");
const hint = h("p.muted", t("chat.hint"));
const side = h("aside", button("plain", t("chat.new"), () => open(newId())), h("h2", t("chat.earlier")), list);
const toggle = button("quiet", t("chat.earlier"), () => showSide(toggle.ariaExpanded !== "true"));

let conversations = [];
let chat;
let current;

export async function show(main, who) {
  chat = new Conversation({
    welcome: h(".welcome", h("h1", t("chat.welcome")), hint),
    isForStaff: who.role === "staff",
    context: () => ({ order: place.get("order"), product: place.get("product") }),
    onEvent: (name) => name === "message" && !firstOf(current) && loadList(),
    onRefusal: (error) => chat.tell(error.status === 401 || error.code === "signed_out" ? t("chat.signedOut") : error.message),
  });
  // A new token comes with a reload.
  const draft = forThisTab(`draft.${who.sub}`);
  chat.draft = draft.get() ?? "";
  for (const event of ["reloading", "pagehide"]) addEventListener(event, () => draft.set(chat.draft));

  fill(main, side, h("section.conversation", h(".switcher", toggle), chat.scroller, chat.footer));
  if (who.role === "staff") await offerPacks(forGood(`pack.${who.sub}`));
  await loadList();
  const wantsNew = place.get("new");
  place.set("new", null);
  open(place.get("conversation") ?? (wantsNew ? null : conversations[0]?.conversation_id) ?? newId());
}

/** Staff may talk to any pack, and come back to the one that they last chose. */
async function offerPacks(kept) {
  const [packs, own] = await Promise.all([get(`packs?language=${language}`), get("conversations")]).catch(() => [[], []]);
  const linked = own.find((first) => first.conversation_id === place.get("conversation"));
  if (place.get("conversation") && !linked && !place.get("pack")) return; // a colleague's, which has its own
  const wished = [linked?.pack, place.get("pack"), kept.get(), own[0]?.pack];
  const first = wished.map((name) => packs.find((one) => one.name === name)).find(Boolean) ?? packs.find((one) => one.is_default);
  if (!first) return;
  function choose(pack) {
    kept.set(pack.name);
    place.set("pack", pack.name);
    fill(hint, pack.hint ?? t("chat.hint"));
  }
  async function onchange({ target }) {
    choose(packs[target.selectedIndex]);
    await loadList();
    open(conversations[0]?.conversation_id ?? newId());
  }
  choose(first);
  const option = (one) => h("option", { selected: one === first }, one.title);
  side.prepend(h("select", { "aria-label": t("chat.pack"), onchange }, packs.map(option)));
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
