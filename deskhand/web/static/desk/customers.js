// Looking a customer up, to act for them with no hand-over.

import { place } from "../api.js";
import { addPhrases, t } from "../words.js";
import { Customer } from "./customer.js";
import { Button, Field, html, Problem, query, useLoad, useSettled, useState } from "./ui.js";

addPhrases({
  "customers.find": ["Find a customer", "查找顾客"],
  "customers.by": ["Name, email, id or order number", "姓名、邮箱、编号或订单号"],
  "customers.none": ["Nobody was found.", "没有找到顾客。"],
  "customers.choose": ["Find a customer to see their orders and act for them.", "查找顾客后，可查看其订单并代为办理。"],
  "customers.back": ["← Back to the search", "← 返回查找"],
  "customers.withOrder": ["Order {record}", "订单 {record}"],
});

export function Page() {
  const [words, setWords] = useState("");
  const [chosen, setChosen] = useState({ customer_id: place.get("customer"), record: place.get("order") });
  const [about, pack] = [useSettled(words.trim()), place.get("pack")];
  const found = useLoad(about && query("customers", { about, pack }));
  function choose(match = {}) {
    place.set("customer", match.customer_id);
    place.set("order", match.record);
    setChosen(match);
  }

  const row = (match) => {
    const known = [match.name && match.customer_id, match.email, match.record && t("customers.withOrder", match)];
    return html`<li key=${match.customer_id}>
      <button type="button" aria-current=${match.customer_id === chosen.customer_id || undefined} onClick=${() => choose(match)}>
        <strong class="title">${match.name ?? match.customer_id}</strong>
        <span class="muted">${[...new Set(known.filter(Boolean))].join(" · ")}</span>
      </button>
    </li>`;
  };

  return html`<main class="split ${chosen.customer_id ? "chosen" : ""}">
    <aside>
      <${Field} label=${t("customers.find")} placeholder=${t("customers.by")} value=${words} onValue=${setWords} type="search" maxlength="128" autofocus />
      <${Problem} error=${about && found.error} />
      ${found.isFresh && (found.data.length ? html`<ul class="rows">${found.data.map(row)}</ul>` : html`<p class="empty">${t("customers.none")}</p>`)}
    </aside>
    <div class="detail">
      ${chosen.customer_id
        ? html`<div class="sheet">
            <${Button} kind="quiet back" onPress=${choose}>${t("customers.back")}<//>
            <${Customer} customerId=${chosen.customer_id} pack=${pack} order=${chosen.record} />
          </div>`
        : html`<p class="empty">${t("customers.choose")}</p>`}
    </div>
  </main>`;
}
