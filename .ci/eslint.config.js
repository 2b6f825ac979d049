import { readFileSync } from "node:fs";
import js from "@eslint/js";
import globals from "globals";

const PAGES = "firmware_host/web/static/js";
// These are older than the checks. The list only ever shrinks.
const unchecked = readFileSync(new URL("unchecked-js.txt", import.meta.url), "utf8").trim().split("\n");

/** tsc checks only the files that ask for it, so that older ones can still be imported. */
const asksForTypes = {
  create: (context) => ({
    Program(node) {
      if (!context.sourceCode.text.startsWith("// @ts-check\n")) {
        context.report({ node, message: "Start the file with // @ts-check." });
      }
    },
  }),
};

export default [
  { ignores: [".*/", "build/", ...unchecked.map((file) => `${PAGES}/${file}`)] },
  {
    files: [`${PAGES}/**/*.js`],
    // The newest syntax that iOS 15 parses.
    languageOptions: { ecmaVersion: 2021, globals: globals.browser },
    plugins: { cardmat: { rules: { "ts-check": asksForTypes } } },
    rules: { ...js.configs.recommended.rules, eqeqeq: "error", "prefer-const": "error", "cardmat/ts-check": "error" },
  },
];
