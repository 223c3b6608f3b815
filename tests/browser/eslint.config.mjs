// Lints the pages' scripts. `make lint-scripts` runs it from the project's root.

import js from "@eslint/js";
import globals from "globals";

const SCRIPTS = "service/playground/scripts";
// These have no types, and are neither linted nor type-checked. Add none to them.
const UNTYPED = [
  "{dom,links,main,masthead,menu,preferences,state,table,welcome,words}.js",
  "answer/{cards,changes,charts,choices,dice,export,odds,outcome,tray,view}.js",
  "api/{catalog,http,shapes,snippets}.js",
  "request/{controls,editor,faults,form,json,shelf,slot}.js",
  "texts/{cs,en}.js",
];

const requireTypeCheck = {
  create: (context) => ({
    Program(node) {
      if (!context.sourceCode.text.startsWith("// @ts-check\n"))
        context.report({
          node,
          message: "Open the script with `// @ts-check`, so that its types are checked.",
        });
    },
  }),
};

export default [
  { ignores: UNTYPED.map((pattern) => `${SCRIPTS}/${pattern}`) },
  {
    files: [`${SCRIPTS}/**/*.js`],
    languageOptions: { globals: globals.browser },
    plugins: { local: { rules: { "require-type-check": requireTypeCheck } } },
    rules: {
      ...js.configs.recommended.rules,
      eqeqeq: ["error", "always", { null: "ignore" }],
      "local/require-type-check": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
];
