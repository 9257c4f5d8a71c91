// Tells a page that was left open when the guide has been published again.

import { fetchBlob } from "../shared/download.js";
import { all, build, button, element, root, say, tryStorage } from "../shared/site.js";

const EVERY_MS = 10 * 60_000;
const TYPED = `convnet-guide-typed:${location.pathname}`;

/** @typedef {Record<string, (string | boolean)[]>} Typed each question's fields, by its key */

/** @param {HTMLElement} question */
const fieldsOf = (question) =>
  /** @type {HTMLInputElement[]} */ (all(question, "input, select, textarea"));
/** @param {HTMLElement} question fresh problems of one kind share an id */
const keyOf = (question) => `${question.dataset.question}/${question.dataset.draw ?? ""}`;
/** @param {HTMLInputElement} field */
const isChoice = (field) => field.type === "radio" || field.type === "checkbox";

/** Papers, code and explorers keep their own text. An answer that is not yet checked does not. */
function reload() {
  dispatchEvent(new Event("before-reload"));
  const typed = all(document, "[data-question]").map((question) => [
    keyOf(question),
    // Choices are shuffled, so a chosen one is known by its value.
    fieldsOf(question).map((field) => (isChoice(field) && !field.checked ? false : field.value)),
  ]);
  tryStorage(() => sessionStorage.setItem(TYPED, JSON.stringify(Object.fromEntries(typed))));
  location.reload();
}

/** @returns {Typed} */
function takeTyped() {
  const typed = tryStorage(() => JSON.parse(sessionStorage.getItem(TYPED) ?? "{}"));
  tryStorage(() => sessionStorage.removeItem(TYPED));
  return typed ?? {};
}

/** @type {(fields: HTMLInputElement[], values: Typed[string]) => void} */
function fill(fields, values) {
  for (const [at, field] of fields.entries()) {
    if (field.disabled || field.readOnly) continue;
    if (isChoice(field) && !field.checked && values.includes(field.value)) field.checked = true;
    else if (!isChoice(field) && !field.value && values[at]) field.value = String(values[at]);
    else continue;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

/** A question gets its fields once its script has come, which may be much later. */
function typeAgain() {
  const waiting = new Map(Object.entries(takeTyped()).filter(([, x]) => x.some(Boolean)));
  const observer = new MutationObserver(() => {
    for (const question of all(document, "[data-question]")) {
      const [id, fields] = [keyOf(question), fieldsOf(question)];
      const values = waiting.get(id);
      if (values?.length !== fields.length) continue;
      waiting.delete(id);
      fill(fields, values);
    }
    if (!waiting.size) observer.disconnect();
  });
  if (waiting.size) observer.observe(document.body, { childList: true, subtree: true });
}

async function publishedId() {
  // The query keeps out the browser's cache, and an earlier release's saved copy.
  const answer = await fetchBlob(new URL(`version.json?${Date.now()}`, root));
  return JSON.parse(await answer.text()).id;
}

async function check() {
  if (document.hidden || "updated" in document.documentElement.dataset) return;
  const id = await publishedId().catch(() => undefined);
  if (!id || id === build.id || "updated" in document.documentElement.dataset) return;
  document.documentElement.dataset.updated = "";
  const notice = element("div", { class: "update-notice md-typeset", role: "status" });
  document.body.append(notice);
  const later = button(say("updated_later"), () => notice.remove());
  notice.append(element("p", {}, say("updated")), button(say("updated_reload"), reload), later);
}

export function watchForUpdates() {
  typeAgain();
  for (const event of ["pageshow", "online", "focus"]) addEventListener(event, check);
  document.addEventListener("visibilitychange", check);
  // A file that doesn't come may have gone with its build, so a notice that was put off returns.
  addEventListener("unreachable", () => {
    if (!document.querySelector(".update-notice")) delete document.documentElement.dataset.updated;
    check();
  });
  setInterval(check, EVERY_MS);
}
