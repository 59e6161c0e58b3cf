// The photos and PDFs that a customer has sent.

import { download } from "./api.js";
import { attempt, h, problem } from "./dom.js";
import { number, t } from "./words.js";

const DRAWN = ["image/jpeg", "image/png", "image/webp", "image/gif"]; // few browsers can draw HEIC
const SAVING_MS = 60_000;

const sizeOf = (bytes) => `${number(Math.ceil(bytes / 1024))} KB`;

// A file is fetched with the token, so no address can stand for it.
const addressOf = async ({ id }) => URL.createObjectURL(await download(`attachments/${id}`));

async function save(file) {
  const href = await addressOf(file);
  h("a", { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), SAVING_MS);
}

/** It is fetched once it is in sight, since an inbox can hold hundreds. */
function photo(file, onFailure) {
  const image = h("img", { alt: file.name, onload: () => URL.revokeObjectURL(image.src), onerror: onFailure });
  const watcher = new IntersectionObserver((seen) => {
    if (!seen.some((one) => one.isIntersecting)) return;
    watcher.disconnect();
    addressOf(file).then((address) => (image.src = address), onFailure);
  });
  watcher.observe(image);
  return image;
}

function tile(file) {
  const alert = problem();
  const enlarge = () => (preview.ariaExpanded = String(preview.ariaExpanded !== "true"));
  const preview =
    DRAWN.includes(file.media_type) &&
    h("button.photo", { type: "button", "aria-expanded": "false", title: t("files.enlarge"), onclick: enlarge }, photo(file, () => preview.remove()));
  const onclick = () => attempt(element, alert, () => save(file));
  const name = h("button.name", { type: "button", "aria-label": t("files.save", { name: file.name }), onclick }, file.name);
  const element = h("li", preview, name, h("span.muted", sizeOf(file.size)), alert);
  return element;
}

export const fileList = (files) => files.length > 0 && h("ul.files", files.map(tile));
