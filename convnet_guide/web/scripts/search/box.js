// Additions to Material's search box: pasting, leaving and returning, and saying why nothing has come.

import {
  addressOf,
  isOldBrowser,
  isUnreachable,
  language,
  one,
  reportUnreachable,
  say,
} from "../shared/site.js";

/**
 * On a phone, Material pins the page behind the open box, and scrolls back a moment after it shuts.
 * That would undo a jump to a heading, and leave the top of the page in the history.
 */
function shutAtOnce() {
  const pinnedAt = -Number.parseInt(document.body.style.top, 10);
  document.body.removeAttribute("data-md-scrolllock");
  document.body.style.top = "";
  if (pinnedAt) scrollTo(0, pinnedAt);
  const toggle = /** @type {HTMLInputElement} */ (one(document, "#__search"));
  if (toggle.checked) toggle.click();
}

export function watchSearchBox() {
  const input = /** @type {HTMLInputElement} */ (one(document, ".md-search__input"));
  const note = one(document, ".search-note");
  const limit = Number(input.dataset.limit);
  const worker = new BroadcastChannel(addressOf(`assets/search/${language}.json`).href);
  let state = "search_loading";
  let unknownError = "";

  function explain() {
    const outcome = input.value === unknownError ? "search_unknown_error" : state;
    const reason = input.value.length > limit ? "search_too_long" : input.value && outcome;
    note.textContent = reason ? say(reason, { limit: limit.toLocaleString("en") }) : "";
  }

  worker.onmessage = ({ data }) => {
    if (data === "wake") return;
    if (data === "loaded") state = "";
    else if (data.unknownError) unknownError = data.unknownError;
    else if (isUnreachable(data.failure)) state = "search_failed";
    else state = isOldBrowser ? "search_unsupported" : "part_failed";
    if (state === "search_failed") reportUnreachable();
    explain();
  };
  one(document, ".md-search-result").addEventListener("click", (event) => {
    const isForNewTab = event.metaKey || event.ctrlKey;
    if (isForNewTab || !(/** @type {Element} */ (event.target).closest("a"))) return;
    input.blur();
    shutAtOnce();
    history.replaceState({ ...history.state, query: input.value }, "");
  });
  // Back from a result may load this page afresh, with an empty box.
  function restoreQuery() {
    input.value ||= history.state?.query ?? "";
  }
  restoreQuery();
  addEventListener("pageshow", restoreQuery);
  const wake = () => worker.postMessage("wake");
  input.addEventListener("focus", wake);
  addEventListener("saving-offline", wake);
  // The index starts to load as a finger lands or a mouse arrives, before the box has opened.
  for (const opener of [input, one(document, ".md-header__button[for=__search]")]) {
    opener.addEventListener("pointerenter", wake);
  }
  input.addEventListener("input", () => {
    explain();
    // Material listens for keys alone, and would miss a paste or dictation.
    input.dispatchEvent(new KeyboardEvent("keyup"));
  });
}
