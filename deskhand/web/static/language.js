// Which of its two languages a page is read in.

import { place } from "./api.js";
import { forGood } from "./storage.js";
import { language } from "./words.js";

const kept = forGood("language");

/** The link's, or else the reader's last choice, or else the browser's. */
export const wishedLanguage = () => ((place.get("language") ?? kept.get() ?? navigator.language).startsWith("zh") ? "zh" : "en");

/** It shows once the page is loaded again. */
export function chooseOtherLanguage() {
  place.set("language", null);
  kept.set(language === "zh" ? "en" : "zh");
}
