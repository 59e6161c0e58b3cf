// Cards for a ranked list of goods that others sell. All that a card says is a recorded fact.

import { h } from "./dom.js";
import { fieldName } from "./facts.js";
import { money, term } from "./words.js";

const PARTS = ["part_item", "part_shipping", "part_duty"];

const amount = (fact) => money(fact.value, fact.currency);

/** The address is a stranger's: only the web's are followed, and the page learns nothing of this one. */
function link(words, url) {
  const isSafe = /^https?:\/\/[^/]/.test(url?.value ?? "");
  return isSafe ? h("a", { href: url.value, target: "_blank", rel: "noopener noreferrer nofollow" }, words) : words;
}

function card(pack, facts) {
  const { place, title, url, seller, total, price, rate_date, variant, why, caution } = facts;
  const row = (fact, value) => h("", h("dt", fieldName(pack, fact.field)), h("dd", value));
  const parts = PARTS.map((name) => facts[name]).filter(Boolean);
  const host = url && URL.canParse(url.value) && new URL(url.value).hostname;
  return h(
    "li.product",
    h("h3", { title: title.value }, `${place.value}. `, link(title.value, url)),
    h("p.muted", [seller?.value, host].filter(Boolean).join(" · ")),
    total && h("p.price", amount(total), " ", h("small", term(pack, ["basis"], total.basis))),
    h(
      "dl",
      parts.length > 1 && parts.map((part) => row(part, amount(part))),
      price && price.currency !== total?.currency && row(price, amount(price)),
      rate_date && row(rate_date, rate_date.value),
    ),
    [variant, why, caution].map((fact) => fact && h("p.remark", fact.value)),
  );
}

/** The cards take the place of the reply's numbered list of the same things. */
export function showListings(pack, facts, said) {
  const subjects = new Map();
  for (const fact of facts) subjects.set(fact.subject, { ...subjects.get(fact.subject), [fact.field]: fact });
  const listings = [...subjects.values()].filter(({ place, title }) => place && title);
  const list = [...said.querySelectorAll(".prose > ol")].find((ol) => ol.children.length === listings.length);
  if (!list) return;
  listings.sort((a, b) => a.place.value - b.place.value);
  list.replaceWith(h("ul.listings", listings.map((one) => card(pack, one))));
  for (const { credit, url } of [...subjects.values()].filter(({ credit, url }) => credit && url)) linkUp(said, credit.value, url);
}

/** A reply's own Markdown links stay text, so a source that must be credited gets its link here. */
function linkUp(said, words, url) {
  const written = `[${words}](${url.value})`;
  const paragraph = [...said.querySelectorAll(".prose > p")].find((p) => p.textContent.includes(written));
  if (!paragraph) return;
  const [first, ...rest] = paragraph.textContent.split(written);
  paragraph.replaceChildren(first, ...rest.flatMap((text) => [link(words, url), text]));
}
