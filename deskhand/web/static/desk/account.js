// One's own account: choosing a password.

import { post, useToken } from "../api.js";
import { addPhrases, t } from "../words.js";
import { keepSession } from "../session.js";
import { Field, Form, html, Problem, useAttempt, useMe, useState } from "./ui.js";

addPhrases({
  "account.current": ["Current password", "当前密码"],
  "account.new": ["New password", "新密码"],
  "account.advice": ["At least 10 characters. Setting it signs you out everywhere else.", "至少 10 个字符。设置后，其他设备上的登录将失效。"],
  "account.set": ["Set the password", "设置密码"],
  "account.done": ["Your password is set.", "密码已设置。"],
  "account.none": ["You are signed in with a token, and have no account here. An admin can add one.", "您通过令牌登录，在此没有账号。管理员可为您添加。"],
  "account.toWork": ["Go to the inbox", "前往待办"],
});

function NewPassword() {
  const me = useMe();
  const [current, setCurrent] = useState("");
  const [password, setPassword] = useState("");
  const [isSet, setIsSet] = useState(false);
  const { run, busy, error } = useAttempt();
  const save = () =>
    run(async () => {
      const { token } = await post("me/password", { current, password });
      keepSession(token);
      useToken(token);
      setIsSet(true);
    });
  if (isSet) return html`<p class="outcome" data-state="done" role="status">${t("account.done")}</p>`;
  return html`<${Form} class="stack" onSubmit=${save} busy=${busy}>
    <input hidden autocomplete="username" value=${me.name} />
    ${me.needs_current_password &&
    html`<${Field} label=${t("account.current")} value=${current} onValue=${setCurrent} type="password" autocomplete="current-password" required />`}
    <${Field} label=${t("account.new")} value=${password} onValue=${setPassword} type="password" autocomplete="new-password" minlength="10" required />
    <p class="muted">${t("account.advice")}</p>
    <${Problem} error=${error} />
    <button class="primary">${t("account.set")}</button>
  <//>`;
}

export function Page() {
  const me = useMe();
  return html`<main class="sign-in">
    <div class="card">
      <h1>${me.name} <span class="muted">${t(`role.${me.role}`)}</span></h1>
      ${me.has_account ? html`<${NewPassword} />` : html`<p>${t("account.none")}</p>`}
      <a href="inbox">${t("account.toWork")}</a>
    </div>
  </main>`;
}
