// Runs the answer to a problem about code, for shared/questions/code/trial.js.

import { sentence } from "../shared/elements.js";
import { button, element, loadStyles, loadWords, say } from "../shared/site.js";
import { failedCase } from "./exercise.js";
import { faultView } from "./faults.js";
import { run } from "./runtime.js";

/** @param {any} verdict */
function differences(verdict) {
  const { kind, aspect } = verdict;
  if (kind === "missing") return [sentence("code_missing")];
  if (aspect === "values" || aspect === "results") return [sentence(`code_other_${aspect}`)];
  return [failedCase({ ...verdict, printed: "" })];
}

/**
 * The outcome is empty if the run ended for a reason that says nothing of the answer.
 * @param {HTMLElement} status shows the progress
 * @param {object} request
 * @param {AbortController} running
 */
export async function start(status, request, running) {
  await Promise.all([loadWords("python"), loadStyles("python")]);
  const [doing, bar] = [element("p"), element("progress", { "aria-label": say("py_download") })];
  doing.textContent = say("py_waiting");
  status.replaceChildren(
    doing,
    button(say("py_stop"), () => running.abort()),
  );
  /** @type {import("./runtime.js").Listener} */
  const listener = {
    onProgress(share, megabytes) {
      bar.value = share;
      doing.replaceChildren(say("py_downloading", { megabytes }), bar);
    },
    onMessage(kind, name) {
      if (kind === "loading")
        doing.textContent = say(name ? "py_starting" : "py_running", { name });
    },
  };
  const { error, verdict } = await run(() => request, listener, running.signal);
  const faults = error ? [faultView(error, { goTo() {} })] : [];
  if (error?.limit || error?.absent) return { outcome: "", feedback: faults };
  if (verdict?.kind === "passed") return { outcome: "right", feedback: [] };
  const feedback = [...(verdict ? differences(verdict) : []), ...faults];
  return { outcome: "wrong", slip: verdict?.slip, feedback };
}
