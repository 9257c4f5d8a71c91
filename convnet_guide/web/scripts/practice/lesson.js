// Makes a question that is printed in a page answerable.

export { makeAnswerable as start } from "./question.js";
