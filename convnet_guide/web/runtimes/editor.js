// CodeMirror, set up for Python on a phone. The build bundles this file with it.

import * as commands from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { EditorState } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tagHighlighter, tags } from "@lezer/highlight";

// Pygments' class names, so that the theme colours an editor as it does a listing.
const colours = tagHighlighter([
  { tag: [tags.keyword, tags.bool, tags.null], class: "k" },
  { tag: tags.string, class: "s" },
  { tag: tags.number, class: "m" },
  { tag: tags.comment, class: "c" },
  { tag: tags.operator, class: "o" },
  { tag: tags.function(tags.definition(tags.variableName)), class: "nf" },
]);

/** What a phone's keyboard, a slide or a chat makes of plain characters. @param {string} text */
const straightened = (text) =>
  text
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/[−–]/g, "-")
    .replace(/\u00a0/g, " ")
    .replace(/[\u200b\ufeff]/g, "");

/**
 * @param {HTMLElement} parent
 * @param {{code: string, label: string, hint: string, onChange: (code: string) => void, onRun: () => void}} options
 */
export function createEditor(parent, { code, label, hint, onChange, onRun }) {
  const run = () => {
    onRun();
    return true;
  };
  const view = new EditorView({
    parent,
    doc: code,
    extensions: [
      pythonLanguage,
      syntaxHighlighting(colours),
      lineNumbers(),
      bracketMatching(),
      indentOnInput(),
      indentUnit.of("    "),
      EditorState.tabSize.of(4),
      commands.history(),
      // Escape and then Tab leaves the editor: CodeMirror does that by itself.
      keymap.of([
        { key: "Mod-Enter", run },
        commands.indentWithTab,
        ...commands.defaultKeymap,
        ...commands.historyKeymap,
      ]),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": label, "aria-describedby": hint }),
      EditorView.clipboardInputFilter.of(straightened),
      EditorView.inputHandler.of((view, from, to, text) => {
        const insert = straightened(text);
        if (insert === text) return false;
        const selection = { anchor: from + insert.length };
        view.dispatch({ changes: { from, to, insert }, selection, userEvent: "input.type" });
        return true;
      }),
      EditorView.updateListener.of((update) => {
        if (update.docChanged) onChange(update.state.doc.toString());
      }),
    ],
  });

  return {
    focus: () => view.focus(),
    /** One step of the history, so it can be undone. @param {string} insert */
    replace(insert) {
      const annotations = commands.isolateHistory.of("full");
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert }, annotations });
    },
    /** @param {string} text */
    type(text) {
      view.dispatch(view.state.replaceSelection(text), { userEvent: "input.type" });
    },
    /** @param {"indentMore" | "indentLess" | "undo" | "cursorCharLeft" | "cursorCharRight"} name */
    press(name) {
      const { indentMore, indentLess, undo, cursorCharLeft, cursorCharRight } = commands;
      ({ indentMore, indentLess, undo, cursorCharLeft, cursorCharRight })[name](view);
    },
    /** @param {number} number */
    goToLine(number) {
      const { from, to } = view.state.doc.line(Math.min(number, view.state.doc.lines));
      view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
      view.focus();
    },
  };
}
