// Makes a paper for a class from the choices above it, without starting it.

import { actions, fold, linkAt } from "../shared/elements.js";
import { paperAddress } from "../shared/progress/paper-link.js";
import { button, element, home, say } from "../shared/site.js";
import { copyButton } from "./copy-button.js";
import { printLinks } from "./print.js";

/** @param {() => import("../shared/progress/paper-link.js").Settings | undefined} newPaper */
export function teacherTools(newPaper) {
  const made = element("div", { "aria-live": "polite" });
  function make() {
    const settings = newPaper();
    if (!settings) return made.replaceChildren();
    const address = paperAddress({ ...settings, isForClass: true });
    made.replaceChildren(
      element("p", {}, linkAt(address, say("class_link", { seed: settings.seed }), "")),
      copyButton(say("class_copy"), new URL(address, home).href),
      actions(...printLinks({ address: paperAddress(settings) })),
    );
    // Leaving this page would lose the paper that was just made.
    for (const link of made.querySelectorAll("a")) link.target = "_blank";
  }
  return fold(
    say("class_title"),
    element("p", {}, say("class_about")),
    element("p", {}, say("class_no_secret")),
    element("p", {}, button(say("class_make"), make)),
    made,
  );
}
