import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import globals from "globals";

// The browsers to check against are under "browserslist" in package.json.
export default [
  js.configs.recommended,
  compat.configs["flat/recommended"],
  {
    // Later syntax is refused, above all top-level await, with which Safari can fail to load
    // modules (WebKit bug 242740).
    languageOptions: { ecmaVersion: 2021, globals: globals.browser },
    settings: { lintAllEsApis: true },
  },
];
