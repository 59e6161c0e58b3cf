// The pages' own words, the packs' words, and how numbers and times are spelled.

import { PHRASES } from "./phrases.js";

export let language = "en";
let locale, timeZone;
let wording = {};

/** Fetch the phrases for customers, in the language that is wished for or else the shop's. */
export async function speak(wished) {
  const response = await fetch(`api/wording?${new URLSearchParams({ language: wished })}`);
  ({ language, time_zone: timeZone, phrases: wording } = await response.json());
  locale = { en: "en-GB", zh: "zh-CN" }[language] ?? language;
  document.documentElement.lang = language;
}

/** A phrase with its blanks filled. The server may send values that are newer than these pages. */
export function t(key, values = {}, otherwise = key) {
  const phrase = wording[key] ?? PHRASES[key]?.[language === "zh" ? 1 : 0];
  return phrase?.replace(/\{(\w+)\}/g, (_, name) => values[name]) ?? otherwise;
}

/** A module's own phrases for staff, each in English and then in Chinese. */
export const addPhrases = (phrases) => Object.assign(PHRASES, phrases);

let terms = {};

export function learnTerms(byPack) {
  terms = byPack;
}

/** A pack's word for `name`, from the first of `groups` that has one. */
export function knownTerm(pack, groups, name) {
  const own = terms[pack] ?? Object.assign({}, ...Object.values(terms));
  return groups.map((group) => own[`${group}.${name}`]).find(Boolean);
}

export function term(pack, groups, name) {
  return capital(knownTerm(pack, groups, name) ?? name.replaceAll("_", " "));
}

export const capital = (words) => words.charAt(0).toUpperCase() + words.slice(1);

const DAY = { day: "numeric", month: "short", year: "numeric" };

/** By the shop's clock, as replies are. For a reader whose own differs, it names the zone. */
function told(moment, parts) {
  const spelled = (options) => new Date(moment).toLocaleString(locale, { ...parts, hour: "2-digit", minute: "2-digit", ...options });
  return spelled({ timeZone, timeZoneName: spelled({ timeZone }) === spelled({}) ? undefined : "short" });
}

const dayOf = (moment) => new Date(moment).toLocaleDateString(locale, { timeZone });

export const when = (moment) => told(moment, DAY);

export const clock = (moment) => told(moment, dayOf(moment) === dayOf(Date.now()) ? {} : DAY);

export function inSeconds(seconds) {
  const [size, unit] = seconds < 120 ? [1, "second"] : seconds < 7200 ? [60, "minute"] : [3600, "hour"];
  return new Intl.RelativeTimeFormat(locale).format(Math.ceil(seconds / size), unit);
}

export function relative(moment) {
  const minutes = (new Date(moment) - Date.now()) / 60_000;
  if (Math.abs(minutes) < 1) return t(minutes > 0.1 ? "time.soon" : "time.now");
  const [size, unit] = Math.abs(minutes) < 60 ? [1, "minute"] : Math.abs(minutes) < 2880 ? [60, "hour"] : [1440, "day"];
  return new Intl.RelativeTimeFormat(locale).format(Math.round(minutes / size), unit);
}

export function duration(ms) {
  const units = [[86_400_000, "d"], [3_600_000, "h"], [60_000, "min"], [1000, "s"]];
  const [size, unit] = units.find(([least]) => ms >= least) ?? [1, "ms"];
  return `${Number((ms / size).toPrecision(3))} ${unit}`;
}

export const number = (value) => value.toLocaleString(locale);

/** `amount` is a decimal string, which Intl formats without turning it into a float. */
export function money(amount, currency, options = {}) {
  // As in replies, a bare ¥ or $ is the yuan or the US dollar, and never the yen or a peso.
  const currencyDisplay = ["CNY", "USD"].includes(currency) ? "narrowSymbol" : "symbol";
  const style = { style: "currency", currency, currencyDisplay, ...options };
  return /^[A-Z]{3}$/.test(currency) ? new Intl.NumberFormat(locale, style).format(amount) : `${amount} ${currency}`;
}
