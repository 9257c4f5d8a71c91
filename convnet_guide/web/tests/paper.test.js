import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import "./fake-browser.js";
import { test } from "node:test";
import { chooseQuestions } from "../scripts/exam/choose-questions.js";
import { generateCheck, listedPaper } from "../scripts/exam/paper.js";
import { migrated } from "../scripts/exam/release-1/migration.js";
import { wasRight } from "../scripts/exam/release-1/was-right.js";
import { scoreOf, selfScoreOf, worthOf } from "../scripts/shared/progress/attempts.js";
import { paperAddress, plainSettings, settingsIn } from "../scripts/shared/progress/paper-link.js";

const read = (path) => JSON.parse(readFileSync(new URL(path, import.meta.url), "utf8"));
const families = read("../../../snippets/lessons/exam.json").entries.exam.data;
const released = read("../scripts/exam/release-1/questions.json");
const LESSONS = Array.from({ length: 15 }, (_, at) => at + 1);
const contents = LESSONS.map((lesson) => ({
  lesson,
  questions: ["typed", "tap", "deep"].map((name) => `${name}-${lesson}`),
  choices: [`tap-${lesson}`, `deep-${lesson}`],
  deeper: [`deep-${lesson}`],
}));
const forms = {
  calculate: { group: "calculation", share: 1, worth: 1 },
  backwards: { group: "calculation", share: 1, worth: 1 },
  fill: { group: "code", share: 3, worth: 3 },
  debug: { group: "code", share: 2, worth: 2 },
  choose: { group: "concepts", share: 2, worth: 1 },
  write: { group: "concepts", share: 3, worth: 3 },
};
const stamps = Array.from({ length: 20 }, (_, at) => at);
const singles = LESSONS.flatMap((lesson) => [
  ...Object.entries(forms).map(([form, { group }]) => ({
    id: `${form}-${lesson}`,
    form,
    lesson,
    stamps: group === "concepts" ? undefined : stamps,
  })),
  { id: `deep-${lesson}`, form: "choose", lesson, isDeeper: true },
]);
const stock = { families, singles, forms };

function chosen(seed, choices, seen) {
  const settings = { ...plainSettings("set", `${seed}`), marks: 40, ...choices };
  return { ...settings, codes: chooseQuestions(stock, settings, seen) };
}
const paper = (seed, choices) => listedPaper(stock, chosen(seed, choices));
const lessonsOf = ({ questions }) =>
  [...new Set(questions.map(({ lesson }) => lesson))].sort((a, b) => a - b);
const isDeeper = ({ id }) => /^deep|twice$|offsets$/.test(id);
const formOf = ({ form = "calculate" }) => form;
const marksByGroup = ({ questions }) =>
  ["calculation", "code", "concepts"].map((group) =>
    worthOf(questions.filter((question) => forms[formOf(question)].group === group)),
  );

test("a paper is half calculation, a quarter code and a quarter concepts, in every form", () => {
  for (let seed = 0; seed < 20; seed++) {
    const { questions } = paper(seed);
    assert.deepEqual(marksByGroup({ questions }), [20, 10, 10]);
    assert.equal(new Set(questions.map(formOf)).size, 6);
    assert.deepEqual(lessonsOf({ questions }), LESSONS);
    assert.ok(!questions.some(isDeeper));
  }
  assert.ok(paper(1, { hasDeeper: true, lessons: [3, 13] }).questions.some(isDeeper));
});

test("a paper has the length and the forms that were chosen", () => {
  for (const marks of [10, 20, 60, 80]) assert.equal(worthOf(paper(2, { marks }).questions), marks);
  const unwritten = paper(2, { forms: Object.keys(forms).filter((form) => form !== "write") });
  assert.deepEqual(marksByGroup(unwritten), [20, 10, 10]);
  assert.ok(!unwritten.questions.map(formOf).includes("write"));
  assert.deepEqual(marksByGroup(paper(2, { forms: ["debug"] })), [0, 40, 0]);
});

test("a paper on some lessons asks of those alone", () => {
  for (const lessons of [...LESSONS.map((lesson) => [lesson]), [2, 9], [5, 6, 7], [1, 8, 15]]) {
    const { questions } = paper(4, { lessons });
    assert.deepEqual(lessonsOf({ questions }), lessons);
    assert.equal(new Set(questions.map(({ id }) => id)).size, questions.length);
  }
});

test("twenty papers in a row repeat no fresh problem", () => {
  const seen = new Set();
  for (let turn = 0; turn < 20; turn++) {
    const { codes } = chosen(turn, {}, seen);
    assert.ok(!codes.some((code) => code.length > 5 && seen.has(code)));
    for (const code of codes) seen.add(code);
  }
});

test("a link gives the same paper after questions are added, moved or removed", () => {
  const settings = settingsIn(paperAddress(chosen(7)).split("?")[1]);
  const before = listedPaper(stock, settings);
  const added = singles.map((single) => ({ ...single, id: `new-${single.id}` }));
  const moved = singles.map((x) => ({ ...x, stamps: x.stamps && [99, ...x.stamps].reverse() }));
  assert.deepEqual(listedPaper({ ...stock, singles: [...added, ...moved] }, settings), before);
  const left = singles.filter(({ id }) => id !== before.questions.at(-1).id);
  const after = listedPaper({ ...stock, singles: left }, settings);
  assert.deepEqual(after.questions.slice(0, -1), before.questions.slice(0, -1));
  assert.equal(after.questions.at(-1).worth, 0);
});

test("marks that the reader gave themselves stay apart", () => {
  const { questions } = paper(3);
  const attempt = { questions, marks: Object.fromEntries(questions.map(({ id }) => [id, 0.5])) };
  assert.deepEqual(scoreOf(attempt), { right: 17, total: 34 });
  assert.deepEqual(selfScoreOf(attempt), { right: 3, total: 6 });
});

test("the check is one tap on each lesson", () => {
  const ids = generateCheck(contents, "1").questions.map(({ id }) => id);
  assert.deepEqual(
    ids,
    LESSONS.map((lesson) => `tap-${lesson}`),
  );
});

test("a link holds its settings, and a damaged one is refused", () => {
  const settings = chosen(7, { minutes: 45, lessons: [3, 10], forms: ["fill"], attempt: 2 });
  assert.equal(settingsIn(paperAddress(settings).split("?")[1].slice(0, -4)), "broken");
  assert.deepEqual(settingsIn(paperAddress(settings).split("?")[1]), settings);
  for (const query of ["paper=", "seed=<b>", "paper=1&minutes=999", "paper=1&lessons=x"]) {
    assert.equal(settingsIn(query), "broken");
  }
});

// These were sat in a browser on the first release, which gave the questions, marks and totals.
test("an attempt of the first release keeps its questions, answers and score", () => {
  for (const { seed, stored, questions, right, said } of read("released-sittings.json")) {
    const attempt = migrated(released, seed, stored);
    assert.deepEqual(Object.keys(attempt.marks), questions);
    assert.deepEqual(attempt.answers, stored.answers);
    assert.deepEqual(
      questions.filter((id) => attempt.marks[id]),
      right,
    );
    assert.equal(`You scored ${scoreOf(attempt).right} out of 20`, said);
    assert.equal(migrated(released, seed, { ...stored, isHandedIn: false }).marks, undefined);
  }
  assert.equal(migrated(released, "1", { version: 1, began: 1, answers: { a: 5 } }), undefined);
  const key = { kind: "blanks", gaps: [["hidden1"], ["scores"]] };
  assert.ok(wasRight(key, ["hidden 1", "scores"]) && !wasRight(key, ["hidden1", "[scores]"]));
});
