// Where the pages keep a token. A member of staff's session serves every tab.

import { forGood, forThisTab } from "./storage.js";

// A token from a link stays in its tab, so that a customer's page and a supervisor's can be open side by side.
const ofThisTab = forThisTab("token");
const ofThisBrowser = forGood("session");

export const keptToken = () => ofThisTab.get() ?? ofThisBrowser.get();

export const keepForThisTab = ofThisTab.set;

export function keepSession(token) {
  ofThisTab.set(null);
  ofThisBrowser.set(token);
}

export function forget(token) {
  for (const kept of [ofThisTab, ofThisBrowser]) if (kept.get() === token) kept.set(null);
}
