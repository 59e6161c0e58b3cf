// Who is signed in, and calling the API as them.

import { inSeconds, t } from "./words.js";

const RETRY_MS = 1500;
const SILENCE_MS = 45_000; // the server pings every 15 s

/** The page's own parameters. They are in the fragment, which is sent to no server. */
export const place = {
  get: (name) => new URLSearchParams(location.hash.slice(1)).get(name),
  set(name, value) {
    const all = new URLSearchParams(location.hash.slice(1));
    if (value) all.set(name, value);
    else all.delete(name);
    history.replaceState(history.state, "", all.toString() ? `#${all}` : location.pathname + location.search);
  },
};

let bearer = null;
let renew = () => false;

export function useToken(token) {
  bearer = token;
}

export const tokenInUse = () => bearer;

/** `renewal` is called when the token is refused, and says whether it has put a new one in use. */
export function renewWith(renewal) {
  renew = renewal;
}

/** What a token says of itself. Only the server can tell whether that is true. */
export function claimsOf(token) {
  try {
    const payload = token.split(".")[1].replace(/-/g, "+").replace(/_/g, "/");
    return JSON.parse(new TextDecoder().decode(Uint8Array.from(atob(payload), (c) => c.charCodeAt(0))));
  } catch {
    return null;
  }
}

export const claims = () => claimsOf(bearer);

export class Refused extends Error {
  constructor(response, body) {
    const when = inSeconds(Number(response.headers.get("Retry-After")) || 1);
    const general = t(`error.${response.status}`, { when }, body.error ?? t("error.500"));
    super(t(`error.${body.code}`, { when }, general), { cause: body.error });
    this.status = response.status;
    this.code = body.code;
    this.when = when;
    this.isShutOut = [401, 403].includes(response.status);
    this.isKept = Boolean(body.request_id);
  }
}

/** With the token in use, unless `token` names another, or is null for none. */
async function send(path, { headers, token = bearer, ...options }) {
  const authorization = token && { authorization: `Bearer ${token}` };
  const response = await fetch(`api/${path}`, { ...options, headers: { ...authorization, ...headers } }).catch(() => {
    throw new Error(t("error.offline"));
  });
  const isSigningIn = path === "sessions"; // a wrong password ends no session
  if (response.status === 401 && token === bearer && !isSigningIn) {
    if (await renew()) return send(path, { headers, ...options });
    dispatchEvent(new Event("signedout"));
  }
  if (!response.ok) throw new Refused(response, await response.json().catch(() => ({})));
  return response;
}

export const get = async (path, options = {}) => (await send(path, options)).json();

export const download = async (path) => (await send(path, {})).blob();

export const upload = async (path, file) => (await send(path, { method: "POST", body: file })).json();

export async function post(path, body = {}, options = {}) {
  const headers = { "content-type": "application/json" };
  const response = await send(path, { ...options, method: "POST", headers, body: JSON.stringify(body) });
  return response.status === 204 ? null : response.json();
}

export const newId = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(12)), (n) => n.toString(16).padStart(2, "0")).join("");

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

async function whenVisible() {
  while (document.hidden) {
    await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
  }
}

/**
 * Follow a conversation until `signal` aborts or the server refuses, resuming after every break.
 * EventSource would do this, but it cannot send a header, and a token must stay out of the address.
 */
export async function follow(conversation, signal, onEvent, onTrouble) {
  let last = "0";
  while (!signal.aborted) {
    const connection = new AbortController();
    const drop = () => connection.abort();
    // A browser allows six connections to a host, so a tab that nobody sees gives its own up.
    document.addEventListener("visibilitychange", drop, { signal: connection.signal });
    signal.addEventListener("abort", drop, { signal: connection.signal });
    try {
      const path = `conversations/${encodeURIComponent(conversation)}/events`;
      const response = await send(path, { headers: { "last-event-id": last }, signal: connection.signal });
      onTrouble(null);
      for await (const { id, event, data } of eventsIn(response, drop)) {
        last = id;
        if (!signal.aborted) onEvent(event, JSON.parse(data), id);
      }
    } catch (error) {
      if (signal.aborted) return;
      if (error.status < 429) throw error;
      if (!connection.signal.aborted) onTrouble(t("chat.reconnecting"));
    }
    drop();
    await pause(RETRY_MS * (0.5 + Math.random()));
    await whenVisible();
  }
}

async function* eventsIn(response, onSilence) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  while (true) {
    const timer = setTimeout(onSilence, SILENCE_MS);
    const { done, value } = await reader.read().finally(() => clearTimeout(timer));
    if (done) return;
    const blocks = (rest + value).split("\n\n");
    rest = blocks.pop();
    for (const block of blocks) {
      const fields = Object.fromEntries(block.split("\n").map((line) => line.split(/: (.*)/s, 2)));
      if (fields.id) yield fields;
    }
  }
}
