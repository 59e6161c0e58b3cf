// Signing in as staff, by a password or with a token from elsewhere.

import { post } from "../api.js";
import { addPhrases, t } from "../words.js";
import { keepForThisTab, keepSession } from "../session.js";
import { Field, Form, html, Problem, useAttempt, useState } from "./ui.js";

addPhrases({
  "signIn.name": ["Name", "姓名"],
  "signIn.password": ["Password", "密码"],
  "signIn.wrong": ["The name or the password is wrong.", "姓名或密码不正确。"],
  "signIn.lockedOut": [
    "Too many wrong passwords have been tried. Ask an admin for a one-time link, or try again {when}.",
    "密码错误次数过多。请向管理员索取一次性登录链接，或{when}再试。",
  ],
  "signIn.forgotten": ["No password? Ask an admin for a one-time link.", "没有密码？请向管理员索取一次性登录链接。"],
  "signIn.linkUsed": ["This link has been used, or has expired. Ask an admin for a new one.", "该链接已被使用或已过期，请向管理员索取新链接。"],
  "signIn.withToken": ["Sign in with a token", "使用令牌登录"],
  "signIn.useToken": ["Use the token", "使用令牌"],
});

export function SignIn({ why }) {
  const [name, setName] = useState("");
  const [password, setPassword] = useState("");
  const [token, setToken] = useState("");
  const { run, busy, error } = useAttempt();
  const refusal = { 401: "signIn.wrong", 429: "signIn.lockedOut" }[error?.status];
  const byPassword = () =>
    run(async () => {
      keepSession((await post("sessions", { name, password }, { token: null })).token);
      location.reload();
    });
  function byToken() {
    keepForThisTab(token.trim());
    location.reload();
  }
  return html`<main class="sign-in">
    <div class="card">
      <h1>${t("signIn.title")}</h1>
      ${why && html`<p role="status">${why}</p>`}
      <${Form} class="stack" onSubmit=${byPassword} busy=${busy}>
        <${Field} label=${t("signIn.name")} value=${name} onValue=${setName} autocomplete="username" required autofocus />
        <${Field} label=${t("signIn.password")} value=${password} onValue=${setPassword} type="password" autocomplete="current-password" required />
        <${Problem} error=${refusal ? { message: t(refusal, { when: error.when }) } : error} />
        <button class="primary">${t("signIn.title")}</button>
      <//>
      <p class="muted">${t("signIn.forgotten")}</p>
      <details>
        <summary>${t("signIn.withToken")}</summary>
        <${Form} class="stack" onSubmit=${byToken}>
          <${Field} label=${t("signIn.token")} value=${token} onValue=${setToken} type="password" autocomplete="off" required />
          <button class="plain">${t("signIn.useToken")}</button>
        <//>
      </details>
    </div>
  </main>`;
}
