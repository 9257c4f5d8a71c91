// Where the student stands in each lesson, for the home page.

import { all, element, home, root, say } from "../site.js";
import { idsIn, loadContents } from "./bank.js";
import { onChange, progress, trouble } from "./progress.js";
import { isDue } from "./schedule.js";

/** @param {HTMLElement} place holds the page's own lists of lessons */
export async function start(place) {
  const contents = await loadContents().catch(() => []);
  const summary = element("p", { class: "summary", role: "status" });
  place.prepend(summary);

  function show() {
    const { questions } = progress();
    for (const old of all(place, ".standing")) old.remove();
    for (const chapter of contents) {
      const address = new URL(chapter.url, root).href;
      const link = Array.from(place.querySelectorAll("a")).find(({ href }) => href === address);
      const entries = idsIn(chapter)
        .map((id) => questions[id])
        .filter(Boolean);
      if (!link || !entries.length) continue;
      const [total, right] = [idsIn(chapter).length, entries.filter((x) => x.streak > 0).length];
      const due = entries.filter((entry) => isDue(entry, Date.now())).length;
      const text =
        say("standing", { right, total }) + (due ? ` · ${say("standing_due", { due })}` : "");
      const meter = element("meter", { max: total, value: right, "aria-hidden": "true" });
      link.closest("li")?.append(element("span", { class: "standing" }, meter, text));
    }
    const due = Object.values(questions).filter((entry) => isDue(entry, Date.now())).length;
    const problem = trouble();
    const review = element("a", { href: new URL("review/", home).href }, say("go_review", { due }));
    summary.replaceChildren(problem ? say(problem) : due ? review : "");
  }

  show();
  onChange(show);
}
