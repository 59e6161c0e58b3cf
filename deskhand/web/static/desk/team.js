// An admin's list of accounts.

import { post } from "../api.js";
import { addPhrases, t } from "../words.js";
import { Button, Dialog, Field, Form, html, Loading, Problem, useAttempt, useLoad, useMe, useState } from "./ui.js";

addPhrases({
  "team.role": ["Role", "角色"],
  "team.roleOf": ["Role of {name}", "{name} 的角色"],
  "team.add": ["Add", "添加"],
  "team.noPassword": ["No password yet", "尚未设置密码"],
  "team.link": ["New link", "生成登录链接"],
  "team.linkFor": ["A link for {name}", "{name} 的登录链接"],
  "team.linkUse": ["Send it to them. It signs them in once, within 24 hours, and lets them choose a password.", "请发给对方。链接 24 小时内有效，仅可登录一次，登录后可设置密码。"],
  "team.remove": ["Remove", "移除"],
  "team.reallyRemove": ["Remove {name}? They are signed out at once.", "移除 {name}？其登录将立即失效。"],
  "team.roles": [
    "An agent answers customers and asks for refunds. A supervisor also approves them. A technician sees only repairs. An admin also keeps this list.",
    "客服可答复顾客并发起退款；主管还可审批；技师只能看到维修工作；管理员还可管理本名单。",
  ],
});

const ROLES = ["agent", "supervisor", "technician", "admin"];

const roleOptions = () => ROLES.map((role) => html`<option value=${role}>${t(`role.${role}`)}</option>`);

export function Page() {
  const me = useMe();
  const accounts = useLoad("staff");
  const [name, setName] = useState("");
  const [role, setRole] = useState("agent");
  const [invitation, setInvitation] = useState();
  const { run, busy, error } = useAttempt();
  const change = (work) => run(() => work().finally(accounts.reload));
  const call = (name, verb, body) => post(`staff/${encodeURIComponent(name)}/${verb}`, body);
  const invite = (name, { link }) => setInvitation({ name, address: new URL(`inbox#link=${link}`, location.href).href });
  const add = () =>
    change(async () => {
      invite(name, await post("staff", { name, role }));
      setName("");
    });

  const row = ({ name, role, password_set_at }) =>
    html`<li key=${name} class="member">
      <div><strong>${name}</strong>${!password_set_at && html`<p class="muted">${t("team.noPassword")}</p>`}</div>
      <select aria-label=${t("team.roleOf", { name })} value=${role} disabled=${name === me.name} onChange=${({ target }) => change(() => call(name, "role", { role: target.value }))}>
        ${roleOptions()}
      </select>
      <${Button} onPress=${() => change(async () => invite(name, await call(name, "link")))}>${t("team.link")}<//>
      <${Button} kind="danger" disabled=${name === me.name} onPress=${() => confirm(t("team.reallyRemove", { name })) && change(() => call(name, "remove"))}>${t("team.remove")}<//>
    </li>`;

  return html`<main>
    <div class="sheet">
      <h1>${t("page.team")}</h1>
      <${Form} class="card" onSubmit=${add} busy=${busy}>
        <div class="fields">
          <${Field} label=${t("signIn.name")} value=${name} onValue=${setName} maxlength="128" required />
          <${Field} as="select" label=${t("team.role")} value=${role} onValue=${setRole}>${roleOptions()}<//>
          <button class="primary">${t("team.add")}</button>
        </div>
        <p class="muted">${t("team.roles")}</p>
      <//>
      <${Problem} error=${error} />
      ${accounts.data ? accounts.data.length > 0 && html`<ul class="card">${accounts.data.map(row)}</ul>` : html`<${Loading} error=${accounts.error} />`}
      ${invitation &&
      html`<${Dialog} title=${t("team.linkFor", invitation)} onClose=${() => setInvitation()}>
        <input readonly value=${invitation.address} aria-label=${t("team.linkFor", invitation)} onFocus=${({ target }) => target.select()} autofocus />
        <p class="muted">${t("team.linkUse")}</p>
      <//>`}
    </div>
  </main>`;
}
