// The call, to take away: as curl, as GraphQL, or as a link; and the answer as it came.

import { curl, graphiqlLink, graphqlQuery, graphqlVariables } from "../api/snippets.js";
import { button, html, replace, switcher } from "../dom.js";
import { linkTo } from "../links.js";
import { formatJson } from "../request/json.js";
import { language, say } from "../words.js";

export function listing(name, text) {
  const code = html("pre", { tabindex: 0, role: "group", "aria-label": name }, text);
  const status = html("span", { role: "status" });
  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      status.textContent = say.copied;
    } catch {
      // Over plain HTTP a page has no clipboard.
      getSelection().selectAllChildren(code);
      status.textContent = say.copyByHand;
    }
  }
  const copier = button(".quiet", say.copy, copy, { "aria-label": `${say.copy}: ${name}` });
  return html("div.listing", html("div.row", html("span.name", name), status, copier), code);
}

export function exportView({ operation, request, answer }) {
  // The page asks for its language in a header, which other tools would not send.
  const call = language === "en" ? request : { ...request, lang: request.lang ?? language.toUpperCase() };
  const views = {
    curl: () => listing("curl", curl(operation, call)),
    graphql: () => [
      listing(say.query, graphqlQuery(operation)),
      listing(say.variables, graphqlVariables(call)),
    ],
    link: () => listing(say.replayLink, linkTo(operation, request)),
    answer: () => listing(say.answerJson, formatJson(answer)),
  };
  const body = html("div", views.curl());
  const tabs = [
    ["curl", "curl"],
    ["graphql", "GraphQL"],
    ["link", say.share],
    ["answer", "JSON"],
  ];
  const graphiql = html(
    "a",
    { href: graphiqlLink(operation, call), target: "_blank", rel: "noopener" },
    say.openInGraphiql,
  );
  return [
    html(
      "div.row.spread",
      switcher(say.takeAway, tabs, "curl", (tab) => replace(body, views[tab]())),
      graphiql,
    ),
    body,
  ];
}
