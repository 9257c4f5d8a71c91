import assert from "node:assert/strict";
import { test } from "node:test";
import { markCode } from "../scripts/shared/questions/mark-code.js";

/** Holds typed answers against a line whose gap is between « and », with its other spellings. */
function holds(line, expected, { also = [], slips = [], unimported = [] } = {}) {
  const [before, answer, after] = line.split(/[«»]/);
  const gap = { before, after, foreseen: [[answer, ...also], ...slips], unimported };
  for (const [outcome, forms] of Object.entries(expected)) {
    for (const form of forms) {
      const { hint, match } = markCode(form, gap);
      assert.equal(hint?.slice(5) ?? ["wrong", "right", "slip"][match + 1], outcome, form);
    }
  }
}

test("a space never joins two tokens or vanishes from a string", () => {
  holds("x = Dense(30)(«hidden1»)", { right: [" hidden1 "], wrong: ["hidden 1", "hidden2"] });
  holds("add(«MaxPooling2D»(2))", { wrong: ["Max Pooling 2D"] });
  holds('Dense(1, activation=«"sigmoid"»)', { wrong: ["'sig moid'", "' sigmoid'"] });
  holds("if iou(a, b) «>=» overlap:", { right: [">="], wrong: ["> =", "=>", "="] });
});

test("quotes, spaces and a spare comma are free", () => {
  const right = ["['mse','mse']", " [ “mse” , ‘mse’ ] ", '["mse", "mse",]', '(["mse", "mse"])'];
  const expected = { right, slip: ["'mse'"], brackets: ['["mse",, "mse"]', '"mse", "mse"'] };
  holds('compile(loss=«["mse", "mse"]», metrics=[])', expected, { slips: [['"mse"']] });
});

test("numbers are equal when Python makes the same one", () => {
  holds("f(«[0.9, 0.1]»)", { right: ["[.9, 0.10]", "[9e-1, 1E-1]"], wrong: ["[0.1, 0.9]"] });
  holds("Dense(«32»)", { right: ["๓๒", "3_2", "32,", "(32)"], wrong: ["32.0", "032", "3 2"] });
  holds("pixels / «255»", { right: ["255.", "255.00"], brackets: ["255,"] }, { also: ["255.0"] });
});

test("a tuple of one keeps its comma", () => {
  const expected = { right: ["( 64 , )", "[64,]"], slip: ["(64)", "64"], brackets: ["64,,"] };
  holds("Input(shape=«(64,)»)", expected, { also: ["[64]"], slips: [["(64)"]] });
  holds("Input(shape=(«8»,))", { right: ["8"], brackets: ["8,", "(8,)", "[8]"] });
});

test("parentheses are free only where Python allows them", () => {
  holds("Dense(1)(«concat»)", { right: ["(concat)"], brackets: ["[concat]", "concat)"] });
  holds("model.«layers»[0]", { brackets: ["(layers)", "layers()"] });
  holds('Dense(1, «activation»="relu")', { brackets: ["(activation)"] });
  holds("add(«Flatten»())  # it's flat", { right: ["Flatten"], brackets: ["Flatten()"] });
});

test("a slip of form is named", () => {
  holds('Dense(1, activation=«"sigmoid"»)', {
    quotes: ["sigmoid", "'sigmoid", "`sigmoid`", "'sigmoid\""],
    case: ['"Sigmoid"'],
    repeated: ["activation='sigmoid'"],
    import: ["keras.activations.sigmoid"],
    wrong: ["softmax"],
  });
  holds('Dense(9, activation="«softmax»")', { right: ["softmax"], stray_quotes: ["'softmax'"] });
  holds("Model(inputs=«image»)", {
    stray_quotes: ['"image"'],
    gaps: [" "],
    long: ["x".repeat(201)],
  });
  holds("layers.«Dense»(1)", { repeated: ["layers.Dense"], case: ["dense"] });
  const forms = ["MaxPool2D", "layers.MaxPooling2D", "tf.keras.layers.MaxPool2D"];
  const expected = { import: forms, wrong: ["layers.Dense"] };
  holds("add(«MaxPooling2D»(2))", expected, { unimported: ["MaxPool2D"] });
});
