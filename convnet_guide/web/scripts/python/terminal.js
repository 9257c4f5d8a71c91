// Output as a terminal would leave it, for Keras's progress bar redraws its line.

const [ESCAPE, BACKSPACE] = ["\x1b", "\b"];
const CONTROLS = new RegExp(`${ESCAPE}\\[[\\d;]*m|${BACKSPACE}`, "g");

/** @param {string} printed */
export function asShown(printed) {
  const lines = printed.replace(CONTROLS, "").split("\n");
  return lines.map((line) => line.split("\r").filter(Boolean).pop() ?? "").join("\n");
}
