import js from "@eslint/js";
import typescript from "typescript-eslint";

export default [
  { ignores: ["build*/", "**/dist/"] },
  js.configs.recommended,
  ...typescript.configs.recommended.map((config) => ({ ...config, files: ["**/*.ts"] })),
  {
    rules: {
      // tsc knows each file's globals.
      "no-undef": "off",
      eqeqeq: "error",
      "prefer-const": "error",
      "max-lines-per-function": ["error", 70],
      // Names come from players, and must never be parsed as markup.
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
];
