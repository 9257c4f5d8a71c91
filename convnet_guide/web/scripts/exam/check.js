// The short paper that a plan starts from. It opens on the plan's page.

import { linkAt } from "../shared/elements.js";
import { begin, load } from "../shared/progress/attempts.js";
import { paperAddress, settingsIn } from "../shared/progress/paper-link.js";
import { element, say } from "../shared/site.js";
import { generateCheck } from "./paper.js";
import { reportOn } from "./report.js";
import { takePaper } from "./take-paper.js";
import { loadExamData } from "./views.js";

/** @param {HTMLElement} place */
export async function start(place) {
  const settings = settingsIn(location.search);
  if (!(settings instanceof Object) || settings.kind !== "check") {
    return location.replace(location.pathname);
  }
  const examData = await loadExamData();
  const attempt =
    load(settings) ??
    begin(generateCheck(examData.contents, settings.seed), paperAddress(settings));
  // The page's own introduction asks for a date, which there is nowhere to give just now.
  place.previousElementSibling?.replaceChildren(say("check_about"));
  const onwards = element("p", {}, linkAt("plan/", say("check_onwards"), "action primary"));
  const answers = element("h2", {}, say("check_answers"));
  await takePaper(place, attempt, examData, (marked) => reportOn(marked, onwards, answers));
}
