// The games and their operations, put together from the OpenAPI document and the service's listings.

import { Glossary, LANGUAGES } from "../words.js";
import { get } from "./http.js";
import { fieldOf, Shapes } from "./shapes.js";

const JSON_TYPE = "application/json";

/** The game with the most operations comes first. */
export async function loadGames() {
  const [openapi, ...listings] = await Promise.all([
    get("/openapi.json"),
    ...LANGUAGES.map((code) => get(`/v1/games?lang=${code}`)),
  ]);
  const shapes = new Shapes(openapi.components.schemas);
  const translated = (find) => Object.fromEntries(LANGUAGES.map((code, at) => [code, find(listings[at])]));

  const games = listings[0].map(({ id, description, operations }, gamePlace) => {
    const game = { id, description, titles: translated((games) => games[gamePlace].title) };
    game.operations = operations.map((listed, place) => {
      const { requestBody, responses } = openapi.paths[listed.path].post;
      const answer = shapes.of(responses[200].content[JSON_TYPE].schema);
      return {
        id: `${id}/${listed.name}`,
        game,
        titles: translated((games) => games[gamePlace].operations[place].title),
        topics: translated((games) => games[gamePlace].operations[place].topic),
        description: listed.description,
        path: listed.path,
        graphqlField: listed.graphqlField,
        example: requestBody.content[JSON_TYPE].example,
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
