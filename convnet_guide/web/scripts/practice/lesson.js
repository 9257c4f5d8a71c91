// Makes the questions that are printed in a page answerable.

import { all } from "../site.js";
import { makeAnswerable } from "./question.js";

const printed = all(document, "[data-question][data-page]");

export function start() {
  for (const question of printed) makeAnswerable(question);
}
