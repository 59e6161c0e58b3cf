// The frame around every page: signing in, the language and the way to the other pages.

import { claims, get, place, useToken } from "./api.js";
import { button, fill, form, h, mayTakeFocus } from "./dom.js";
import { forGood, forThisTab } from "./storage.js";
import { addPhrases, language, learnTerms, speak, t } from "./words.js";

const STAFF_PAGES = ["inbox", "runs", "insights", "chat"];

const page = location.pathname.split("/").pop();
const main = h(`main.${page}`);

// Each tab has its own, so that a customer's page and a supervisor's can be open side by side.
const keptToken = forThisTab("token");
const keptLanguage = forGood("language");

function reload() {
  dispatchEvent(new Event("reloading"));
  location.reload();
}

function signIn(token) {
  keptToken.set(token);
  place.set("conversation", null);
  reload();
}

function header(who, shopName) {
  const link = (name) => h("a", { href: name, "aria-current": name === page && "page" }, t(`page.${name}`));
  const switchLanguage = () => {
    place.set("language", null);
    keptLanguage.set(language === "zh" ? "en" : "zh");
    reload();
  };
  return h(
    "header.bar",
    h(".brand", h("img", { src: "static/mark.svg", alt: "" }), h("span", shopName || "Deskhand")),
    who?.role === "staff" && h("nav", STAFF_PAGES.map(link)),
    h(
      ".account",
      who && h("span.who", String(who.sub)),
      button("quiet", language === "zh" ? "English" : h("span", { lang: "zh" }, "中文"), switchLanguage),
      who && button("quiet", t("signIn.out"), () => signIn(null)),
    ),
  );
}

function askForToken(why) {
  const token = h("input", { type: "password", required: true, autocomplete: "off", pattern: String.raw`\s*[\w\-]+(\.[\w\-]+){2}\s*` });
  const command = page === "chat" ? "deskhand token --customer ID" : "deskhand token --staff NAME";
  const card = form(
    "card",
    () => signIn(token.value.trim()),
    h("h1", t("signIn.title")),
    h("p", why),
    h("label", t("signIn.token"), token),
    h("button.primary", t("signIn.title")),
    h("p.muted", t("signIn.how"), h("code", command)),
  );
  fill(document.body, header(claims()), h("main.sign-in", card));
  if (mayTakeFocus()) token.focus();
}

async function start() {
  if (place.get("token")) keptToken.set(place.get("token"));
  place.set("token", null);
  useToken(keptToken.get());
  await speak((place.get("language") ?? keptLanguage.get() ?? navigator.language).startsWith("zh") ? "zh" : "en");
  document.title = `${t(`page.${page}`)} · Deskhand`;
  const who = claims();
  if (!who) return askForToken(t("signIn.needed"));
  if (page !== "chat" && who.role !== "staff") return askForToken(t("signIn.staffOnly"));
  const optional = (path) => get(path).catch(() => ({}));
  const [terms, shop, { show }, ofPacks] = await Promise.all([
    optional(`terms?language=${language}`),
    page === "chat" ? optional("shop") : {},
    import(`./${page}.js`),
    who.role === "staff" ? get(`pages?language=${language}`).catch(() => []) : [],
  ]);
  if (!claims()) return; // the token was refused meanwhile
  learnTerms(terms);
  for (const { name, title } of ofPacks.filter(({ is_in_use }) => is_in_use)) {
    addPhrases({ [`page.${name}`]: [title, title] });
    STAFF_PAGES.splice(1, 0, name);
  }
  if (shop.name) document.title = `${t(`page.${page}`)} · ${shop.name}`;
  fill(document.body, header(who, shop.name), main);
  await show(main, who);
}

addEventListener("hashchange", reload);
addEventListener("signedout", () => {
  if (claims()?.role !== "staff") return; // a customer has no token to paste; the chat tells them
  keptToken.set(null);
  useToken(null);
  askForToken(t("error.401"));
});
start();
