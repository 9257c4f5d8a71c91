// The editor with its row of keys. CodeMirror arrives the first time that it is wanted.

import { block, iconButton } from "../shared/elements.js";
import { download } from "../shared/runtimes.js";
import { button, element, say } from "../shared/site.js";
import { limits } from "./faults.js";

/**
 * @typedef {object} Editor
 * @property {() => void} focus
 * @property {(code: string) => void} replace
 * @property {(text: string) => void} type
 * @property {(command: string) => void} press
 * @property {(line: number) => void} goToLine
 */

/** What a phone's keyboard hides behind other layers, or lacks. */
const CHARACTERS = '()[]:=,._"+-*/<>#';
const COMMANDS = {
  indentMore: "→|",
  indentLess: "|←",
  undo: "↶",
  cursorCharLeft: "◂",
  cursorCharRight: "▸",
};
/** @type {any} */
let library;
let made = 0;

/** @param {Editor} editor */
function keyRow(editor) {
  const commands = Object.entries(COMMANDS).map(([command, face]) =>
    iconButton(face, say(`py_key_${command}`), () => editor.press(command), "key command"),
  );
  const characters = Array.from(CHARACTERS, (text) => button(text, () => editor.type(text), "key"));
  const keys = [...characters, ...commands];
  for (const key of keys) key.tabIndex = -1; // a real keyboard has them all
  const row = element(
    "div",
    { class: "key-row", role: "group", "aria-label": say("py_keys") },
    ...keys,
  );
  // The focus stays in the editor, or the phone would put its keyboard away.
  row.addEventListener("mousedown", (event) => event.preventDefault());
  row.addEventListener("click", editor.focus);
  return row;
}

export async function loadEditor() {
  library ??= await import(URL.createObjectURL((await download(["editor"]))["editor.js"]));
}

/**
 * @param {HTMLElement} listing the code as it was printed, which the editor stands in for
 * @param {{code: string, onChange: (code: string) => void, onRun: () => void}} options
 * @returns {Editor}
 */
export function mountEditor(listing, options) {
  const hint = element(
    "p",
    { class: "aside", id: `editor-hint-${++made}` },
    say("py_limits", limits),
  );
  hint.append(" ", element("span", { class: "for-keyboard" }, say("py_way_out")));
  const text = block("highlight");
  listing.after(block("editor", text), hint);
  listing.hidden = true;
  const editor = library.createEditor(text, { ...options, label: say("py_editor"), hint: hint.id });
  text.before(keyRow(editor));
  return editor;
}
