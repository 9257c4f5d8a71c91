// Additions to Material's search box: pasting, and telling the reader why nothing has come.

import { language, one, say } from "../site.js";

export function watchSearchBox() {
  const input = /** @type {HTMLInputElement} */ (one(document, ".md-search__input"));
  const note = one(document, ".search-note");
  const limit = Number(input.dataset.limit);
  const worker = new BroadcastChannel(`search-${language}`);
  let state = "search_loading";

  function explain() {
    const reason = input.value.length > limit ? "search_too_long" : input.value && state;
    note.textContent = reason ? say(reason, { limit }) : "";
  }

  worker.onmessage = ({ data }) => {
    if (data === "wake") return;
    state = data === "failed" ? "search_failed" : "";
    explain();
  };
  input.addEventListener("focus", () => worker.postMessage("wake"));
  input.addEventListener("input", () => {
    explain();
    // Material listens for keys alone, and would miss a paste or dictation.
    input.dispatchEvent(new KeyboardEvent("keyup"));
  });
}
