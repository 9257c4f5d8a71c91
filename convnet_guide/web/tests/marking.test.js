import assert from "node:assert/strict";
import { test } from "node:test";
import { markNumbers } from "../scripts/shared/questions/mark-numbers.js";

const [RIGHT, WRONG] = [{ match: 0 }, { match: -1 }];
const SEVENTH = 0.1428571;
const mark = (typed, key) => markNumbers(typed, [[key]], Number.isInteger(key) ? 0 : 2);

test("a number is right however it is typed", () => {
  for (const [key, forms] of [
    [415045, ["415045", "415,045", "๔๑๕,๐๔๕", " 415 045 ", "415, 045", "415045.0", "=415045"]],
    [SEVENTH, ["1/7", "4/28", "4 / 28", ".143", "0.14", "14.3%", "14 %", "๐.๑๔", "0.1428"]],
    [-0.3, ["-0.3", "−0.3", "–.30", "- 0.3", "-3/10", "-3e-1"]],
    [0.125, ["0.125", "0.13", "1/8", "12.5%"]],
  ]) {
    for (const form of forms) assert.deepEqual(mark(form, key), RIGHT, form);
  }
});

test("a wrong number is wrong", () => {
  for (const [key, forms] of [
    [415045, ["415046", "415045.4"]],
    [SEVENTH, ["0.15", "0.149", "1/8", "0"]],
    [-0.3, ["0.3"]],
    [3453121, ["3453122"]],
  ]) {
    for (const form of forms) assert.deepEqual(mark(form, key), WRONG, form);
  }
});

test("a number that can't be read, or is nearly right, gets a hint", () => {
  for (const [key, typed, hint] of [
    [SEVENTH, "", "hint_empty"],
    [SEVENTH, "about a seventh", "hint_number"],
    [SEVENTH, "1/0", "hint_number"],
    [SEVENTH, "2+2", "hint_number"],
    [SEVENTH, "0,14", "hint_comma"],
    [SEVENTH, "0,143", "hint_comma"],
    [SEVENTH, "0.1", "hint_places"],
    [SEVENTH, "14.3", "hint_percent"],
    [SEVENTH, "1".repeat(201), "hint_long"],
    [415045, "415.045", "hint_point"],
    [132, "13²", "hint_number"],
  ]) {
    assert.equal(mark(typed, key).hint, hint, typed);
  }
});

test("a unit is converted, or asked about", () => {
  const seconds = (typed) => markNumbers(typed, [[1.82]], 2, "s");
  const right = ["1.82", "1.82 s", "1.82s.", "1820 ms", "1,820 Milliseconds", "๑.๘๒ วินาที"];
  for (const form of [...right, "1820มิลลิวินาที", "≈ 91/50 sec", "182e-2"]) {
    assert.deepEqual(seconds(form), RIGHT, form);
  }
  for (const form of ["1.82 ms", "1.82 นาที", "1820"]) assert.deepEqual(seconds(form), WRONG, form);
  for (const form of ["1.82 fps", "1.82 px", "1.82 ภาพ", "1.82x"]) {
    assert.equal(seconds(form).hint, "hint_in_s", form);
  }
  for (const form of ["1 s 820 ms", "1.82 µs", "1.82 m", "s"]) {
    assert.equal(seconds(form).hint, "hint_number", form);
  }
  assert.deepEqual(markNumbers("1.5 min", [[90000]], 0, "ms"), RIGHT);
  assert.deepEqual(markNumbers("1.82 s", [[1824]], 0, "ms"), WRONG);
  assert.equal(mark("10 seconds", 10).hint, "hint_no_unit");
  assert.equal(markNumbers("13 ms, 13 ms", [[13, 13]], 0).hint, "hint_shape");
});

test("zeros at the end of a rounded answer may be left off", () => {
  for (let thousandths = 1; thousandths < 2000; thousandths++) {
    const key = thousandths / 1000 + 0.0002;
    assert.deepEqual(mark(String(Number(key.toFixed(2))), key), RIGHT, `${key}`);
  }
  assert.deepEqual(markNumbers("0.3, 1", [[0.2973, 0.998]], 2), RIGHT);
  assert.equal(mark("0.3", 0.31).hint, "hint_places");
});

test("a foreseen slip is named", () => {
  assert.deepEqual(markNumbers("0.25", [[0.3333333], [0.5], [0.25]], 2), { match: 2 });
});

test("a shape is right with any separator, and with its batch axis", () => {
  const forms = ["13x13x255", "13 × 13 × 255", "(13, 13, 255)", "13,13,255", "[13 13 255]"];
  for (const form of [...forms, "13X13*255", "(None, 13, 13, 255)", "๑๓x๑๓x๒๕๕"]) {
    assert.deepEqual(markNumbers(form, [[13, 13, 255]], 0), RIGHT, form);
  }
  assert.deepEqual(markNumbers("7x7x1,024", [[7, 7, 1024]], 0), RIGHT);
  assert.deepEqual(markNumbers("[1, .5, −1/4]", [[1, 0.5, -0.25]], 2), RIGHT);
  assert.deepEqual(markNumbers("13x255x13", [[13, 13, 255]], 0), WRONG);
  assert.equal(markNumbers("13x13", [[13, 13, 255]], 0).hint, "hint_shape");
});

test("a batch axis is dropped however it is typed, before a single length too", () => {
  for (const form of ["None 13 13 255", "none x 13 x 13 x 255", "(batch, 13, 13, 255)"]) {
    assert.deepEqual(markNumbers(form, [[13, 13, 255]], 0), RIGHT, form);
  }
  for (const form of ["(None, 1568)", "None, 1,568", "(1568,)"]) {
    assert.deepEqual(mark(form, 1568), RIGHT, form);
  }
  assert.deepEqual(mark("10x", 10), RIGHT);
});

test("a whole number is a rough answer only where it keeps the key's size", () => {
  for (const [typed, key] of [
    ["1", 0.6],
    ["1", 0.96],
    ["2", 1.5],
    ["-1", -0.7],
    ["4e5", 415045],
  ]) {
    assert.deepEqual(mark(typed, key), WRONG, `${typed} for ${key}`);
  }
  assert.equal(mark("13", 12.67).hint, "hint_places");
  assert.equal(mark("0.4", 0.387).hint, "hint_places");
});

test("digits that are cut off are told apart from a wrong answer", () => {
  for (const [typed, key] of [
    ["0.38", 0.387],
    ["38%", 0.387],
    ["-0.66", -0.6666667],
  ]) {
    assert.equal(mark(typed, key).hint, "hint_cut_off", typed);
  }
  assert.equal(markNumbers("0.38, 0.67", [[0.387, 0.6666667]], 2).hint, "hint_cut_off");
  for (const typed of ["0.37", "0.40", "0.3"]) assert.deepEqual(mark(typed, 0.387), WRONG, typed);
});
