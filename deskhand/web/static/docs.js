// The API's reference, drawn from its OpenAPI description.

import { fill, h, pairs } from "./dom.js";
import { t } from "./words.js";

const nameIn = (reference) => reference.split("/").pop();

/** Descriptions use Markdown only for code. */
const words = (text = "") => text.replace(/\s+/g, " ").split("`").map((part, place) => (place % 2 ? h("code", part) : part));

function typeOf(schema = {}) {
  if (schema.$ref) return nameIn(schema.$ref);
  if (schema.anyOf) return schema.anyOf.map(typeOf).join(" | ");
  if (schema.enum) return schema.enum.map((value) => JSON.stringify(value)).join(" | ");
  return schema.items ? `${typeOf(schema.items)}[]` : (schema.format ?? schema.type ?? "any");
}

const field = (name, schema, description, isRequired) => [
  h("code", name),
  [h("code", typeOf(schema)), isRequired && h("em", `${t("docs.required")} `), words(description)],
];

const fields = ({ properties = {}, required = [] }) =>
  pairs(Object.entries(properties).map(([name, schema]) => field(name, schema, schema.description, required.includes(name))));

function operation(path, method, { description, parameters, requestBody, responses }, schemas) {
  const body = requestBody?.content["application/json"].schema;
  const response = ([status, { description, content }]) => {
    const schema = status < 300 && content?.["application/json"]?.schema;
    return [status, [schema && h("code", typeOf(schema)), words(description)]];
  };
  return h(
    "details.card",
    h("summary", h("span.badge", method.toUpperCase()), h("code", path)),
    h("p", words(description)),
    parameters && [
      h("h4", t("docs.parameters")),
      pairs(parameters.map((one) => field(`${one.name} (${one.in})`, one.schema, one.description, one.required))),
    ],
    body && [h("h4", t("docs.body")), fields(body.$ref ? schemas[nameIn(body.$ref)] : body)],
    h("h4", t("docs.responses")),
    pairs(Object.entries(responses).map(response)),
  );
}

export async function show(main) {
  const { info, paths, components } = await (await fetch("openapi.json")).json();
  const operations = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, one]) => operation(path, method, one, components.schemas)),
  );
  const object = ([name, schema]) => h("details.card", h("summary", h("code", name)), h("p", words(schema.description)), fields(schema));
  fill(
    main,
    h(
      ".report",
      h("header", h("h1", t("page.docs")), h("p", words(info.description)), h("a", { href: "openapi.json" }, "openapi.json")),
      operations,
      h("h2", t("docs.schemas")),
      Object.entries(components.schemas).map(object),
    ),
  );
}
