// How the API reference shows an answer: its start on the page, and all of it as a file.
// Swagger's own view colours all of a table, which freezes the tab, and saves JSON as rewritten.

const LONGEST_SHOWN = 20_000; // characters

function fileName({ url, headers, contentType }) {
  const given = /filename="(.+)"/.exec(headers["content-disposition"])?.[1];
  const name = given ?? (new URL(url).pathname.split("/").at(-1) || "index");
  const ending = /\/(\w+)/.exec(contentType.replace("problem+", "").replace("plain", "txt"))[1];
  return name.includes(".") ? name : `${name}.${ending}`;
}

function indented(json) {
  try {
    return JSON.stringify(JSON.parse(json), null, 2);
  } catch {
    return json; // from a proxy, say
  }
}

// Swagger would take many seconds to store a parsed table, and only the text is ever used.
export const unparsed = (response) => Object.assign(response, { body: undefined, obj: undefined });

// A plugin of Swagger UI, which is built with React.
export function wholeAnswers({ React: { createElement: h, useEffect, useMemo } }) {
  function Preview({ content, contentType, getComponent }) {
    const isJson = contentType.includes("json");
    const text = useMemo(() => (isJson ? indented(content) : content), [isJson, content]);
    const isWhole = text.length <= LONGEST_SHOWN;
    return h(
      "div",
      {},
      !isWhole && h("p", {}, "This is the start of a long answer. The file has all of it."),
      h(
        getComponent("HighlightCode", true),
        { language: isJson ? "json" : "text", canCopy: isWhole },
        isWhole ? text : `${text.slice(0, LONGEST_SHOWN)}…`,
      ),
    );
  }

  function ResponseBody({ contentType = "text/plain", ...rest }) {
    const answer = { ...rest, contentType };
    const { content } = answer;
    const href = useMemo(() => URL.createObjectURL(new Blob([content])), [content]);
    useEffect(() => () => URL.revokeObjectURL(href), [href]);
    return h(
      "div",
      { className: "whole-answer" },
      h("h5", {}, "Response body"),
      h("a", { href, download: fileName(answer) }, "Download file"),
      typeof content === "string" && h(Preview, answer),
    );
  }

  return { components: { responseBody: ResponseBody } };
}
