// A button that copies some text, and shows it too, since a browser may refuse the clipboard.

import { block } from "../shared/elements.js";
import { button, element, say } from "../shared/site.js";

/** @type {(label: string, text: string) => HTMLElement} */
export function copyButton(label, text) {
  const rows = Math.min(text.split("\n").length + 2, 12);
  const box = element("textarea", { readonly: "", rows, "aria-label": label, hidden: "" }, text);
  const status = element("span", { class: "aside", role: "status" });
  async function copy() {
    box.hidden = false;
    try {
      await navigator.clipboard.writeText(text);
      status.textContent = say("exam_copied");
    } catch {
      box.select();
      status.textContent = say("exam_copy_by_hand");
    }
  }
  return block("copier", element("p", {}, button(label, copy), " ", status), box);
}
