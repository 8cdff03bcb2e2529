import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv/", "build/", "dist/"] },
  js.configs.recommended,
  { files: ["tests/page/*.js"], languageOptions: { globals: globals.node } },
  {
    files: ["src/**/*.js"],
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-unused-vars": ["error", { argsIgnorePattern: "^_" }],
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Names from files and links must stay text: build nodes with ui/dom.js.",
        })),
      ],
    },
  },
  {
    files: ["src/tablejudge/web/page/**/*.js"],
    ignores: ["**/referee/transport.js", "**/runtime/*"],
    rules: { "no-restricted-globals": ["error", "fetch", "XMLHttpRequest"] },
  },
];
