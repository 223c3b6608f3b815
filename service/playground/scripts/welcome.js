// The first page: what the service is, and everything that it resolves.

import { idleTray } from "./answer/tray.js";
import { address } from "./api/http.js";
import { html, prose } from "./dom.js";
import { linkTo } from "./links.js";
import { byTopic, language, say } from "./words.js";

function gameCard(game) {
  const link = (operation) => html("li", html("a", { href: linkTo(operation) }, operation.titles[language]));
  return html(
    "section.game",
    html("h2", game.titles[language]),
    prose("p.about", game.descriptions[language], { lang: language }),
    byTopic(game.operations).map(([topic, some]) =>
      html("div.topic", topic && html("h3", topic), html("ul", some.map(link))),
    ),
  );
}

export function welcome(games, notice) {
  return html(
    "article.welcome",
    notice && html("p.notice", { role: "status" }, notice),
    idleTray(
      html("h1", { tabindex: -1 }, say.motto),
      html("p", say.introduction),
      html("a.to-table", { href: address("/table") }, say.toTable),
    ),
    games.map(gameCard),
  );
}
