// A handed-in paper's total, and its marks lesson by lesson.

import { element, say } from "../../site.js";
import { linkTo } from "../bank.js";
import { scoreOf } from "../sitting.js";

/**
 * @param {import("../sitting.js").Sitting} sitting
 * @param {(Node | string)[]} rest
 */
export const reportOn = (sitting, ...rest) =>
  element(
    "section",
    { class: "exam-report", tabindex: -1 },
    element("h2", {}, say("exam_score", scoreOf(sitting))),
    ...rest,
  );

/**
 * @param {import("../sitting.js").Sitting} sitting
 * @param {import("../bank.js").Chapter[]} contents
 */
export function marksByLesson(sitting, contents) {
  const rows = contents.flatMap((chapter) => {
    const { right, total } = scoreOf(sitting, chapter.lesson ?? -1);
    const score = `${right === total ? "✓" : "✕"}\u00a0${right}/${total}`;
    const cells = [element("td", {}, linkTo(chapter)), element("td", {}, score)];
    return total ? [element("tr", {}, ...cells)] : [];
  });
  const headings = [say("exam_reread"), say("exam_marks")].map((x) => element("th", {}, x));
  const head = element("thead", {}, element("tr", {}, ...headings));
  return element("table", { class: "data" }, head, element("tbody", {}, ...rows));
}
