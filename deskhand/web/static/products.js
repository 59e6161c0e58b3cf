// Product cards. All that a card says is a recorded fact; a reply's words only pick and order them.

import { button, h } from "./dom.js";
import { fieldName, valueOf } from "./facts.js";
import { knownTerm, number, t } from "./words.js";

const MOST_CARDS = 6;
const MOST_DETAILS = 3;
const NOT_DETAILS = ["name", "price", "highest_price", "in_stock", "rating", "description", "options"];

/** By name, the variants whose name and price are known and not disputed. Each has its facts by field. */
function productsIn(facts) {
  const variants = new Map();
  for (const fact of facts.filter(({ subject, conflicts }) => subject.startsWith("sku:") && !conflicts.length)) {
    variants.set(fact.subject, { ...variants.get(fact.subject), [fact.field]: fact });
  }
  const products = new Map();
  for (const variant of [...variants.values()].filter(({ name, price }) => name?.value && price?.currency)) {
    const name = String(variant.name.value);
    products.set(name, [...(products.get(name) ?? []), variant]);
  }
  return products;
}

/** In the order of their mention. The longest go first, so that "AirX Pro" is not also "AirX". */
function named(names, words) {
  const places = [];
  for (const name of [...names].sort((a, b) => b.length - a.length)) {
    if (words.includes(name)) places.push([words.indexOf(name), name]);
    words = words.replaceAll(name, " ".repeat(name.length));
  }
  return places.sort(([a], [b]) => a - b).map(([, name]) => name);
}

function card(pack, name, variants, ask) {
  const onSale = variants.filter((variant) => variant.in_stock?.value !== false);
  const [cheapest, ...others] = (onSale.length ? onSale : variants).sort((a, b) => a.price.value - b.price.value);
  const { price, highest_price, in_stock, rating, description } = cheapest;
  const hasDearer = highest_price || others.some((other) => other.price.value !== price.value);
  const cost = valueOf(pack, price);
  const isMeasured = (fact) => Boolean(knownTerm(pack, ["unit"], fact.field));
  // A field that the pack has no word for is one of the shop's own columns.
  const isSpec = ({ field }) => knownTerm(pack, ["spec"], field) || !knownTerm(pack, ["field"], field);
  const details = Object.values(cheapest)
    .filter((fact) => !NOT_DETAILS.includes(fact.field) && fact.value !== null && isSpec(fact))
    .sort((a, b) => isMeasured(b) - isMeasured(a))
    .slice(0, MOST_DETAILS);
  const element = h(
    "li.product",
    h("h3", name),
    h("p.price", hasDearer ? t("product.from", { price: cost }) : cost),
    h(
      "p.standing",
      in_stock && h("span.badge", { "data-state": in_stock.value && "done" }, t(in_stock.value ? "product.inStock" : "product.soldOut")),
      rating && h("span.score", { role: "img", "aria-label": `${fieldName(pack, "rating")} ${rating.value}` }, number(Number(rating.value))),
    ),
    h("dl", details.map((fact) => h("", h("dt", fieldName(pack, fact.field)), h("dd", valueOf(pack, fact))))),
    !description && button("plain", [t("product.more"), h("span.unseen", ` ${name}`)], () => ask(element, { text: t("product.ask", { name }) })),
  );
  return element;
}

/** For the products that the reply's `words` name. `ask` sends a button's message. */
export function productCards(pack, facts, words, ask) {
  const products = productsIn(facts);
  const cards = named(products.keys(), words).map((name) => card(pack, name, products.get(name), ask));
  return cards.length > 0 && h("ul.products", { "aria-label": t("product.list"), tabindex: 0 }, cards.slice(0, MOST_CARDS));
}
