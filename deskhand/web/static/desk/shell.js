// The frame around the desk's pages: who is signed in, the language and the way to the other pages.

import { render } from "../vendor/preact.js";
import { claims, get, place, post, tokenInUse, useToken } from "../api.js";
import { chooseOtherLanguage, wishedLanguage } from "../language.js";
import { addPhrases, language, learnTerms, speak, t } from "../words.js";
import { forget, keepForThisTab, keepSession, keptToken } from "../session.js";
import { SignIn } from "./sign-in.js";
import { Button, html, Me, packModules, Problem, useAttempt } from "./ui.js";

addPhrases({
  "page.customers": ["Customers", "顾客"],
  "page.team": ["Team", "团队"],
  "page.account": ["Your account", "我的账号"],
  "page.notForYou": ["This page is not for your role.", "您的角色无权访问本页面。"],
  "page.all": ["Pages", "页面"],
  "role.agent": ["Agent", "客服"],
  "role.supervisor": ["Supervisor", "主管"],
  "role.technician": ["Technician", "技师"],
  "role.admin": ["Admin", "管理员"],
});

// In the order of the bar. Each module exports `Page`; one with no module is a page of its own.
const PAGES = [
  { name: "inbox", right: "work", module: "./inbox.js" },
  { name: "customers", right: "serve", module: "./customers.js" },
  { name: "runs", right: "serve", module: "./conversations.js" },
  { name: "insights", right: "serve", module: "./insights.js" },
  { name: "chat", right: "serve" },
  { name: "team", right: "administer", module: "./team.js" },
  { name: "account", right: "work", module: "./account.js", isUnlisted: true },
];

const here = location.pathname.split("/").pop();

function switchLanguage() {
  chooseOtherLanguage();
  location.reload();
}

function Bar({ me }) {
  const { run, error } = useAttempt();
  const signOut = () =>
    run(async () => {
      await post("sessions/end");
      forget(tokenInUse());
      location.replace(here);
    });
  const pages = PAGES.filter(({ right, isUnlisted }) => !isUnlisted && me?.may(right));
  return html`<header class="bar">
    <div class="brand"><img src="static/mark.svg" alt="" /><span>Deskhand</span></div>
    ${me &&
    html`<nav aria-label=${t("page.all")}>
      ${pages.map(({ name }) => html`<a href=${name} aria-current=${name === here ? "page" : undefined}>${t(`page.${name}`)}</a>`)}
    </nav>`}
    <div class="account">
      <${Problem} error=${error} />
      ${me && html`<a class="who" href="account" title=${t("page.account")}>${me.name} <span class="muted">${t(`role.${me.role}`)}</span></a>`}
      <${Button} kind="quiet" onPress=${switchLanguage}>${language === "zh" ? "English" : html`<span lang="zh">中文</span>`}<//>
      ${me && html`<${Button} kind="quiet" onPress=${signOut}>${t("signIn.out")}<//>`}
    </div>
  </header>`;
}

const show = (me, content) => render(html`<${Me.Provider} value=${me}><${Bar} me=${me} />${content}<//>`, document.body);

const askToSignIn = (why) => show(null, html`<${SignIn} why=${why} />`);

async function useLink(link) {
  try {
    keepSession((await post("sessions", { link }, { token: null })).token);
    location.replace("account"); // to choose a password
  } catch (error) {
    askToSignIn(error.status === 401 ? t("signIn.linkUsed") : error.message);
  }
}

function addPackPages(pages) {
  for (const { name, pack, title, right, module, is_in_use } of pages) {
    addPhrases({ [`page.${name}`]: [title, title] });
    const address = new URL(module, location.href).href;
    (packModules[pack] ??= []).push(address);
    PAGES.splice(1, 0, { name, right, module: address, isUnlisted: !is_in_use });
    if (name === here) document.title = `${title} · Deskhand`;
  }
}

async function start() {
  const [given, link] = [place.get("token"), place.get("link")];
  for (const secret of ["token", "link"]) place.set(secret, null);
  if (given) keepForThisTab(given);
  useToken(keptToken());
  await speak(wishedLanguage());
  document.title = [t(`page.${here}`, {}, ""), "Deskhand"].filter(Boolean).join(" · ");
  if (link) return useLink(link);
  if (!claims()) return askToSignIn();
  if (claims().role !== "staff") return askToSignIn(t("signIn.staffOnly"));

  const [known, terms, ofPacks] = await Promise.all(["me", `terms?language=${language}`, `pages?language=${language}`].map((path) => get(path)));
  addPackPages(ofPacks);
  const me = { ...known, may: (right) => known.rights.includes(right) };
  learnTerms(terms);
  const { right, module } = PAGES.find(({ name }) => name === here);
  if (!me.may(right)) return show(me, html`<main><p class="empty">${t("page.notForYou")}</p></main>`);
  const { Page } = await import(module);
  show(me, html`<${Page} />`);
}

addEventListener("hashchange", () => location.reload());
addEventListener("signedout", () => {
  forget(tokenInUse());
  useToken(null);
  askToSignIn(t("error.401"));
});
start().catch((error) => error.status === 401 || show(null, html`<main class="sheet"><${Problem} error=${error} /></main>`));
