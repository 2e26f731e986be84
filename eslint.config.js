import js from "@eslint/js";

export default [
  { ignores: ["build*/"] },
  js.configs.recommended,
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
