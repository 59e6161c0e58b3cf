// The queue as a reader sees it: rows keep their places until the reader asks for another view.

import { query, useLoad, useMemo, useState } from "./ui.js";

const REFRESH_MS = 2000;
const MOST_ASKED_AFTER = 50;

/** A row that has left the page stays, with how it ended. A new one joins at the end. */
function merged(rows, { items, others, ended }) {
  const fresh = new Map([...others, ...items].map((row) => [row.id, row]));
  const known = new Set(rows.map((row) => row.id));
  const kept = rows.map((row) => fresh.get(row.id) ?? { ...row, ending: ended[row.id] ?? row.ending });
  return [...kept, ...items.filter((row) => !known.has(row.id))];
}

export function useQueue(filters) {
  const filtered = JSON.stringify(filters);
  const [page, setPage] = useState({});
  const skip = page.filtered === filtered ? page.skip : 0;
  const view = useMemo(() => ({ rows: [] }), [filtered, skip]);
  const [, redraw] = useState();

  const onPage = new Set(view.listing?.items.map((row) => row.id));
  const strayed = view.rows.filter((row) => !row.ending && !onPage.has(row.id)).slice(0, MOST_ASKED_AFTER);
  const also = strayed.map((row) => `&also=${encodeURIComponent(row.id)}`).join("");
  const { data, isFresh, error, reload } = useLoad(query("queue", { ...filters, skip }) + also, { every: REFRESH_MS });
  if (isFresh && data !== view.listing) {
    Object.assign(view, { listing: data, rows: merged(view.rows, data) });
    redraw({}); // to ask after any row that has just left
  }

  return {
    listing: data,
    rows: view.rows,
    skip,
    error,
    reload,
    setSkip: (skip) => setPage({ filtered, skip }),
    clearEnded: () => redraw((view.rows = view.rows.filter((row) => !row.ending))),
  };
}
