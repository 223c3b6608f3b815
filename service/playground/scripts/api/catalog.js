// The games and their operations, put together from the OpenAPI document and the service's listings.

import { Glossary, LANGUAGES } from "../words.js";
import { get } from "./http.js";
import { fieldOf, Shapes } from "./shapes.js";

const JSON_TYPE = "application/json";

/** The game with the most operations comes first. */
export async function loadGames() {
  const [openapi, czechHelp, ...listings] = await Promise.all([
    get("/openapi.json"),
    get("/playground/help.cs.json"),
    ...LANGUAGES.map((code) => get(`/v1/games?lang=${code}`)),
  ]);
  const shapes = new Shapes(openapi.components.schemas, czechHelp);
  const translated = (find) => Object.fromEntries(LANGUAGES.map((code, at) => [code, find(listings[at])]));

  const games = listings[0].map(({ id, operations }, gamePlace) => {
    const game = {
      id,
      shapes,
      titles: translated((games) => games[gamePlace].title),
      descriptions: translated((games) => games[gamePlace].description),
    };
    game.operations = operations.map((listed, place) => {
      const { requestBody, responses } = openapi.paths[listed.path].post;
      const answer = shapes.of(responses[200].content[JSON_TYPE].schema);
      const { example } = requestBody.content[JSON_TYPE];
      return {
        id: `${id}/${listed.name}`,
        game,
        titles: translated((games) => games[gamePlace].operations[place].title),
        topics: translated((games) => games[gamePlace].operations[place].topic),
        descriptions: translated((games) => games[gamePlace].operations[place].description),
        followedBy: listed.followedBy.map((name) => `${id}/${name}`),
        path: listed.path,
        graphqlField: listed.graphqlField,
        example,
        throwsDice: "seed" in example || "faces" in example,
        request: shapes.of(requestBody.content[JSON_TYPE].schema),
        answer,
        result: fieldOf(answer, "result").shape,
      };
    });
    return game;
  });
  return games.sort((one, other) => other.operations.length - one.operations.length);
}

export async function loadGlossary(game) {
  return (game.glossary ??= new Glossary(await get(`/v1/${game.id}/glossary`)));
}
