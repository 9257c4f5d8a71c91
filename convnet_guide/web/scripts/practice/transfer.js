// Export, import and reset of progress.

import { areRecords, mergeRecords } from "../records.js";
import { button, element, say } from "../site.js";
import { add, exported, reset, trouble } from "./progress.js";
import { parse } from "./schedule.js";

const LARGEST_FILE_MB = 1;

/**
 * Imports a file, and gives what to tell the reader.
 * @param {File} file
 */
async function take(file) {
  if (file.size > LARGEST_FILE_MB * 1e6) return say("import_large", { limit: LARGEST_FILE_MB });
  const found = parse(await file.text());
  if (typeof found === "string") return say(`import_${found}`, { name: file.name });
  const { records = {} } = found;
  if (!areRecords(records)) return say("import_damaged", { name: file.name });
  add(found);
  const problem = mergeRecords(records) ?? trouble();
  return say(problem ?? "imported", { count: Object.keys(found.questions).length });
}

/** @param {() => void} onChange */
export function transferControls(onChange) {
  const status = element("p", { role: "status" });
  const picker = element("input", { type: "file", accept: ".json,application/json", hidden: "" });
  picker.addEventListener("change", async () => {
    const file = picker.files?.[0];
    if (file) status.textContent = await take(file);
    picker.value = "";
    onChange();
  });

  function download() {
    const href = URL.createObjectURL(new Blob([exported()], { type: "application/json" }));
    element("a", { href, download: "convnet-guide-progress.json" }).click();
  }

  function clear() {
    if (!confirm(say("reset_confirm"))) return;
    reset();
    status.textContent = say("reset_done");
    onChange();
  }

  const buttons = [
    button(say("export"), download),
    button(say("import"), () => picker.click()),
    button(say("reset"), clear),
  ];
  return element(
    "div",
    { class: "transfer" },
    element("div", { class: "actions" }, ...buttons),
    picker,
    status,
  );
}
