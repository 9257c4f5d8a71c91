// Export, import and reset. Browsers inside apps drop downloads, so text does as well as a file.

import { actions, aside, block } from "../shared/elements.js";
import { button, element, say } from "../shared/site.js";
import {
  canUndoReset,
  discardReset,
  exported,
  reset,
  takeIn,
  undoReset,
} from "../shared/storage/backup.js";

/** Far more than a browser's storage expands to, so that any export imports. */
const LARGEST_FILE_MB = 100;

/** @param {() => void} onChange */
export function backupControls(onChange) {
  const status = element("p", { role: "status" });
  const picker = element("input", {
    type: "file",
    accept: ".json,.txt,application/json",
    hidden: "",
  });
  const box = element("textarea", {
    rows: 4,
    spellcheck: "false",
    "aria-label": say("text_label"),
  });
  const take = button(say("text_take"), () => receive(new Blob([box.value]), say("text_name")));
  const drawer = element("div", { hidden: "" }, box, take);

  /**
   * @param {Blob} data
   * @param {string} name
   */
  async function receive(data, name) {
    const isLarge = data.size > LARGEST_FILE_MB * 1e6;
    const { outcome, ...counts } = isLarge
      ? { outcome: "import_large" }
      : takeIn(await data.text());
    tell(say(outcome, { name, limit: LARGEST_FILE_MB, ...counts }));
  }

  /** @param {string} text */
  function tell(text) {
    status.textContent = text;
    undoing.hidden = !canUndoReset();
    onChange();
  }

  picker.addEventListener("change", async () => {
    const file = picker.files?.[0];
    if (file) await receive(file, file.name);
    picker.value = "";
  });

  function download() {
    const href = URL.createObjectURL(new Blob([exported()], { type: "application/json" }));
    element("a", { href, download: "convnet-guide-progress.json" }).click();
    status.textContent = say("download_note");
  }

  /** @param {string} text */
  function openBox(text) {
    [box.value, drawer.hidden, take.hidden, status.textContent] = [text, false, text !== "", ""];
    box.focus();
    box.select();
  }

  async function copy() {
    openBox(exported());
    try {
      await navigator.clipboard.writeText(box.value);
      status.textContent = say("text_copied");
    } catch {
      status.textContent = say("text_select");
    }
  }

  function share() {
    navigator
      .share({ text: exported() })
      .catch(({ name }) => (name === "AbortError" ? undefined : copy()));
  }

  function clear() {
    if (!confirm(say("reset_confirm"))) return;
    const trouble = reset();
    tell(say(trouble === "storage_full" ? "import_storage_full" : "reset_done"));
  }

  function undo() {
    const trouble = undoReset();
    tell(say(trouble ? `import_${trouble}` : "reset_undone"));
  }

  function discard() {
    if (!confirm(say("reset_discard_confirm"))) return;
    discardReset();
    tell(say("reset_done"));
  }

  const undoing = element(
    "div",
    {},
    element("p", {}, say("reset_kept")),
    actions(button(say("reset_undo"), undo), button(say("reset_discard"), discard)),
  );
  undoing.hidden = !canUndoReset();
  return block(
    "transfer",
    actions(
      button(say("export"), download),
      button(say("copy_text"), copy),
      "share" in navigator ? button(say("share_text"), share) : "",
    ),
    actions(
      button(say("import"), () => picker.click()),
      button(say("paste_text"), () => openBox("")),
      button(say("reset"), clear),
    ),
    picker,
    drawer,
    status,
    undoing,
    aside(say("keeping_note")),
  );
}
