// The API reference: Swagger UI, with the spec adjusted for people who fill in its forms.

import { unparsed, wholeAnswers } from "./docs-answer.js";

// Without its patterns the form sends what was typed, and the server says what is wrong with it.
const withoutPatterns = (key, value) =>
  key === "pattern" && typeof value === "string" ? undefined : value;
const spec = JSON.parse(
  await (await fetch("openapi.json", { cache: "no-cache" })).text(),
  withoutPatterns,
);

// A proxy may have put this page under a prefix that the server knows nothing of.
spec.servers = [{ url: new URL(".", location.href).href.slice(0, -1) }];

const resolved = (part) =>
  part?.$ref
    ? part.$ref
        .split("/")
        .slice(1)
        .reduce((node, key) => node[key], spec)
    : part;

// A copy, since forms share their parameters.
function asField(parameter) {
  const schema = resolved(parameter.schema);
  const values = resolved(schema.items) ?? schema;
  const saying = (more) => ({ ...parameter, description: `${parameter.description}\n\n${more}` });
  // A form shows a parameter's description, but what its values mean is in its schema's.
  if (values.enum) return saying(values.description ?? "");
  if (schema.type !== "array") return { ...parameter };
  // A list is typed as it is sent. Swagger's own field has a box for each item, and refuses 5,3.
  return {
    ...saying("A list of numbers, with commas between."),
    schema: { type: "string" },
    example: parameter.example?.join(),
  };
}

for (const operation of Object.values(spec.paths).flatMap(Object.values)) {
  operation.parameters &&= operation.parameters.map(resolved).map(asField);
  // Swagger would hold back an empty body without a word. The server says what it needs.
  operation.requestBody &&= { ...resolved(operation.requestBody), required: false };
}

// The shared example of a throw is a total, and this game needs the faces.
for (const field of spec.paths["/contests/high-rollers"].get.parameters) {
  if (field.name === "roll") field.example = undefined;
  if (field.name === "dice") field.example = "5,3";
}

SwaggerUIBundle({
  spec,
  dom_id: "#reference",
  deepLinking: true,
  validatorUrl: null,
  defaultModelsExpandDepth: 0,
  responseInterceptor: unparsed,
  plugins: [wholeAnswers],
});
