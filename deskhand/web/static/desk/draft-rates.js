// How often the agent's drafts went out unchanged.

import { addPhrases, language, number, t } from "../words.js";
import { Counts } from "./charts.js";
import { html, Pairs } from "./ui.js";

addPhrases({
  "rates.title": ["Drafts sent unchanged", "草稿未经修改即发出"],
  "rates.count": ["{some} of {all}", "{all} 份中的 {some} 份"],
  "rates.unchanged": ["Sent unchanged", "未经修改"],
  "rates.edited": ["Edited", "修改后发送"],
  "rates.discarded": ["Discarded", "已放弃"],
  "rates.byName": ["By channel and skill", "按渠道和技能"],
});

const FATES = ["unchanged", "edited", "discarded"];

/** In words, or null if staff have judged none. */
export function unchanged(tally) {
  if (tally.share_unchanged === null) return null;
  return {
    share: new Intl.NumberFormat(language, { style: "percent" }).format(tally.share_unchanged),
    count: t("rates.count", { some: number(tally.unchanged), all: number(tally.unchanged + tally.edited + tally.discarded) }),
  };
}

/** Channels and skills go by the names that the setting takes. A shop with no drafts gets no card. */
export function DraftRates({ rates, Card }) {
  const whole = rates && unchanged(rates);
  if (!whole) return null;
  const named = [...Object.entries(rates.channels), ...Object.entries(rates.skills)].map(([name, tally]) => [name, unchanged(tally)]);
  return html`<${Card} title=${t("rates.title")} figure=${whole.share} note=${whole.count}>
    <${Counts} rows=${FATES.map((fate) => [t(`rates.${fate}`), rates[fate]])} state="done" />
    <details>
      <summary>${t("rates.byName")}</summary>
      <${Pairs} rows=${named.map(([name, rate]) => [name, rate && `${rate.share} · ${rate.count}`])} />
    </details>
  <//>`;
}
