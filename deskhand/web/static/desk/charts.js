// Bar charts in SVG. Places are percentages, so the text keeps its size at any width.

import { addPhrases, language, number, t } from "../words.js";
import { html } from "./ui.js";

addPhrases({
  "chart.numbers": ["The numbers", "查看数据"],
  "chart.day": ["Day", "日期"],
  "chart.described": ["{title}, by day. The table below has the numbers.", "{title}，按天统计。数据见下方表格。"],
});

// A date has no zone of its own, and is read as midnight in UTC.
const dayName = (date) => new Date(date).toLocaleDateString(language === "en" ? "en-GB" : language, { day: "numeric", month: "short", timeZone: "UTC" });

const sum = (values) => values.reduce((total, value) => total + value, 0);

/** The next of 2, 4, 6, 8, 10, 20, 30…, whose half is a round figure too. */
function ceiling(most) {
  const power = 10 ** Math.floor(Math.log10(most));
  return [1, 2, 3, 4, 6, 8, 10].map((step) => step * power).find((top) => top >= most && top !== 1 && top !== 3);
}

/**
 * One bar a day. A series is `{name, state, of(day)}`, and takes the colour of its state.
 * One with no state is only in the table. A value may be a decimal string, or null for none.
 */
export function ByDay({ title, days, series, spell = number }) {
  const drawn = series.filter(({ state }) => state);
  const heights = days.map((day) => drawn.map(({ of }) => Number(of(day) ?? 0)));
  const top = ceiling(Math.max(...heights.map(sum)) || 2);
  const [slot, percent] = [100 / days.length, (value) => `${value}%`];
  const told = (value) => (value === null ? "—" : spell(value));
  const bar = (day, place) =>
    html`<g>
      <title>${[dayName(day.date), ...series.map(({ name, of }) => `${name}: ${told(of(day))}`)].join("\n")}</title>
      <rect class="slot" x=${percent(place * slot)} width=${percent(slot)} height="100%" />
      ${heights[place].map(
        (height, part) =>
          height > 0 &&
          html`<rect
            data-state=${drawn[part].state}
            x=${percent((place + 0.15) * slot)}
            width=${percent(slot * 0.7)}
            y=${percent(100 - (100 * sum(heights[place].slice(0, part + 1))) / top)}
            height=${percent((100 * height) / top)}
          />`,
      )}
    </g>`;
  const named = days.length < 3 ? days : [days[0], days.length % 2 ? days[(days.length - 1) / 2] : null, days.at(-1)];
  return html`<div class="by-day">
      <div class="scale" aria-hidden="true">${[top, top / 2, 0].map((value) => html`<span>${value ? spell(value) : 0}</span>`)}</div>
      <svg role="img" aria-label=${t("chart.described", { title })}>
        ${[0, 50, 100].map((y) => html`<line x2="100%" y1=${percent(y)} y2=${percent(y)} />`)} ${days.map(bar)}
      </svg>
      <div class="dates" aria-hidden="true">${named.map((day) => day && html`<span>${dayName(day.date)}</span>`)}</div>
    </div>
    <details>
      <summary>${t("chart.numbers")}</summary>
      <div class="scrolls" tabindex="0" role="group" aria-label=${title}>
        <table>
          <thead>
            <tr><th scope="col">${t("chart.day")}</th>${series.map(({ name }) => html`<th scope="col">${name}</th>`)}</tr>
          </thead>
          <tbody>
            ${days.toReversed().map((day) => html`<tr><th scope="row">${dayName(day.date)}</th>${series.map(({ of }) => html`<td>${told(of(day))}</td>`)}</tr>`)}
          </tbody>
        </table>
      </div>
    </details>`;
}

/** A bar for each `[name, count]`, with the count beside it. */
export function Counts({ rows, state }) {
  const most = Math.max(1, ...rows.map(([, count]) => count));
  const row = ([name, count]) =>
    html`<div>
      <dt>${name}</dt>
      <dd><svg aria-hidden="true"><rect data-state=${state} width="${(100 * count) / most}%" height="100%" rx="3" /></svg><span>${number(count)}</span></dd>
    </div>`;
  return html`<dl class="counts">${rows.map(row)}</dl>`;
}
