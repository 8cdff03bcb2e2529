// The API's reference page, drawn from its OpenAPI document. It needs no internet.

/**
 * @typedef {object} Schema The part of JSON Schema that the document uses.
 * @property {string} [$ref]
 * @property {string} [title]
 * @property {string} [description]
 * @property {string | string[]} [type]
 * @property {unknown} [const]
 * @property {unknown[]} [enum]
 * @property {Schema[]} [anyOf]
 * @property {Schema} [items]
 * @property {Record<string, Schema>} [properties]
 * @property {string[]} [required]
 */

// The page's files are served one level up, not from a folder beside this one.
const served = (/** @type {string} */ path) => new URL(`../${path}`, import.meta.url).href;
const { el, part } = /** @type {typeof import("../page/ui/dom.js")} */ (
  await import(served("ui/dom.js"))
);

const api = await (await fetch(served("openapi.json"))).json();
const operation = api.paths["/api/ask"].post;
const { examples } = operation.requestBody.content["application/json"];
/** @type {Record<string, Schema>} */
const schemas = api.components.schemas;

/** @type {(schema: Schema) => string} */
function typeOf(schema) {
  if (schema.$ref) return "table";
  if ("const" in schema) return JSON.stringify(schema.const);
  if (schema.enum) return schema.enum.map((value) => JSON.stringify(value)).join(" | ");
  if (schema.anyOf) return [...new Set(schema.anyOf.map(typeOf))].join(" | ");
  if (schema.items) return `[${typeOf(schema.items)}]`;
  return [schema.type ?? "any"].flat().join(" | ");
}

/** @type {(schema: Schema) => Schema[]} The groups of keys that a value may be, or hold. */
function groupsIn(schema) {
  if (schema.properties) return [schema];
  return (schema.items ? [schema.items] : (schema.anyOf ?? [])).flatMap(groupsIn);
}

/** @type {(schema: Schema) => HTMLElement} */
function fieldList({ properties = {}, required = [] }) {
  const fields = Object.entries(properties).map(([name, field]) =>
    el(
      "li",
      {},
      el("code", {}, name, required.includes(name) ? "" : "?"),
      el("span", { class: "type" }, typeOf(field)),
      field.description ?? field.anyOf?.find((way) => way.description)?.description,
      ...groupsIn(field).map((group) =>
        el("details", {}, el("summary", {}, "Its keys"), fieldList(group)),
      ),
    ),
  );
  return el("ul", { class: "fields" }, ...fields);
}

/** @param {string} name */
function trial(name) {
  const lines = Object.entries(examples[name].value).map(
    ([key, value]) => `  "${key}": ${JSON.stringify(value)}`,
  );
  const request = el(
    "textarea",
    { rows: 10, spellcheck: "false", "aria-label": "Request" },
    `{\n${lines.join(",\n")}\n}`,
  );
  const reply = el("pre", { role: "status" });
  async function send() {
    const headers = { "Content-Type": "application/json" };
    try {
      const response = await fetch(served("api/ask"), {
        method: "POST",
        headers,
        body: request.value,
      });
      reply.textContent = `${response.status}\n${JSON.stringify(await response.json(), null, 2)}`;
    } catch {
      reply.textContent = "The server has stopped.";
    }
  }
  return el(
    "details",
    {},
    el("summary", {}, "Try it"),
    request,
    el("button", { onclick: send }, "Send"),
    reply,
  );
}

/** @type {(title: string, ...children: HTMLElement[]) => HTMLElement} */
const section = (title, ...children) =>
  el("section", { id: title, "aria-label": title }, el("h2", {}, title), ...children);

/** @param {string} name */
function question(name) {
  const stem = name.replace(/(?:^|_)(.)/g, (_, letter) => letter.toUpperCase());
  const [asked, answered] = [schemas[`${stem}Question`], schemas[`${stem}Answer`]];
  const sides = el(
    "div",
    { class: "sides" },
    el("div", {}, el("h3", {}, "Question"), fieldList(asked)),
    el("div", {}, el("h3", {}, "Answer"), fieldList(answered)),
  );
  return section(name, el("p", {}, asked.description), sides, trial(name));
}

const names = Object.keys(examples);
const statuses = Object.entries(operation.responses).map(([status, { description }]) =>
  el("li", {}, el("code", {}, status), " ", description),
);
part("reference").append(
  el("p", {}, api.info.description, " A field marked ? may be left out."),
  el(
    "nav",
    {},
    ...[...names, "table", "statuses"].map((name) => el("a", { href: `#${name}` }, name)),
  ),
  ...names.map(question),
  section("table", el("p", {}, schemas.Table.description), fieldList(schemas.Table)),
  section("statuses", el("ul", { class: "fields" }, ...statuses), fieldList(schemas.Error)),
);
