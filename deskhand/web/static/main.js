// The frame around the chat page: who is signed in, and the language.

import { claims, get, place, post, tokenInUse, useToken } from "./api.js";
import { button, fill, form, h, mayTakeFocus } from "./dom.js";
import { forget, keepForThisTab, keptToken } from "./session.js";
import { chooseOtherLanguage, wishedLanguage } from "./language.js";
import { language, learnTerms, speak, t } from "./words.js";

function reload() {
  dispatchEvent(new Event("reloading"));
  location.reload();
}

function signIn(token) {
  keepForThisTab(token);
  place.set("conversation", null);
  reload();
}

async function signOut() {
  if (claims().role === "staff") await post("sessions/end");
  forget(tokenInUse());
  signIn(null);
}

function header(who, shopName, packPages = []) {
  const switchLanguage = () => {
    chooseOtherLanguage();
    reload();
  };
  return h(
    "header.bar",
    h(".brand", h("img", { src: "static/mark.svg", alt: "" }), h("span", shopName || "Deskhand")),
    who?.role === "staff" && h("nav", h("a", { href: "inbox" }, `← ${t("page.inbox")}`), packPages.map(({ name, title }) => h("a", { href: name }, title))),
    h(
      ".account",
      who && h("span.who", String(who.sub)),
      button("quiet", language === "zh" ? "English" : h("span", { lang: "zh" }, "中文"), switchLanguage),
      who && button("quiet", t("signIn.out"), signOut),
    ),
  );
}

function askForToken(why) {
  const token = h("input", { type: "password", required: true, autocomplete: "off", pattern: String.raw`\s*[\w\-]+(\.[\w\-]+){2}\s*` });
  const card = form(
    "card",
    () => signIn(token.value.trim()),
    h("h1", t("signIn.title")),
    h("p", why),
    h("label", t("signIn.token"), token),
    h("button.primary", t("signIn.title")),
    h("p.muted", t("signIn.how"), h("code", "deskhand token --customer ID")),
    h("a", { href: "inbox" }, t("signIn.asStaff")),
  );
  fill(document.body, header(claims()), h("main.sign-in", card));
  if (mayTakeFocus()) token.focus();
}

async function start() {
  if (place.get("token")) keepForThisTab(place.get("token"));
  place.set("token", null);
  useToken(keptToken());
  await speak(wishedLanguage());
  document.title = `${t("page.chat")} · Deskhand`;
  const who = claims();
  if (!who) return askForToken(t("signIn.needed"));
  const optional = (path) => get(path).catch(() => ({}));
  const [terms, shop, { show }, packPages] = await Promise.all([
    optional(`terms?language=${language}`),
    optional("shop"),
    import("./chat.js"),
    who.role === "staff" ? get(`pages?language=${language}`).catch(() => []) : [],
  ]);
  if (!claims()) return; // the token was refused meanwhile
  learnTerms(terms);
  if (shop.name) document.title = `${t("page.chat")} · ${shop.name}`;
  const main = h("main.chat");
  fill(document.body, header(who, shop.name, packPages.filter(({ is_in_use }) => is_in_use)), main);
  await show(main, who);
}

addEventListener("hashchange", reload);
addEventListener("signedout", () => {
  if (claims()?.role !== "staff") return; // a customer has no token to paste; the chat tells them
  forget(tokenInUse());
  useToken(null);
  askForToken(t("error.401"));
});
start();
