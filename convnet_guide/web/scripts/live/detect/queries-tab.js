// §15: all of DETR's queries, most of them empty, and where one of them looks.

import { aside } from "../../shared/elements.js";
import { centreOf, nearest } from "../../shared/maths/boxes.js";
import { clamp } from "../../shared/maths/lists.js";
import { say } from "../../shared/site.js";
import { dot, rectangle, Stage, WIDTH } from "../../shared/stage.js";
import { isEmpty } from "../arithmetic/queries.js";
import { counter } from "../controls.js";
import { percent } from "../parts.js";
import { boxesOf, chosenIn, hueOf, tagged, titled } from "./scene.js";

const [COLUMNS, ROWS] = [20, 5];
const SIDE = WIDTH / COLUMNS;
/** Attention below this share of its peak would not be seen. */
const FAINTEST = 0.06;

/** @param {number} index */
function squareOf(index) {
  const [x, y] = [index % COLUMNS, Math.floor(index / COLUMNS)].map((place) => place * SIDE);
  return [x + 1.5, y + 1.5, x + SIDE - 1.5, y + SIDE - 1.5];
}

/** @type {(scene: import("./scene.js").Scene, index: number) => SVGElement[]} */
function glow({ attention, cells, sides }, index) {
  const values = attention[index] ?? [];
  const peak = Math.max(...values);
  return values.flatMap((value, at) => {
    if (value <= FAINTEST * peak) return [];
    const [column, row] = [at % cells[0], Math.floor(at / cells[0])];
    const lines = [column, row, column + 1, row + 1];
    const cell = rectangle(
      lines.map((line, i) => (line * sides[i % 2]) / cells[i % 2]),
      "glow",
    );
    cell.setAttribute("fill-opacity", String((0.9 * value) / peak));
    return [cell];
  });
}

/** @type {(view: import("./scene.js").View) => import("./scene.js").Tab} */
export function queriesTab(view) {
  const wall = new Stage(say("detect_wall"), ROWS * SIDE);
  wall.svg.addEventListener("click", (event) => {
    const [column, row] = wall.pointAt(event).map((far) => Math.floor(far / SIDE));
    view.change({ chosen: clamp(row, 0, ROWS - 1) * COLUMNS + clamp(column, 0, COLUMNS - 1) });
  });
  const answering = () => view.state.scene.queries.filter((query) => !isEmpty(query));

  function draw() {
    const [{ scene }, chosen] = [view.state, chosenIn(view.state)];
    const { queries, sides } = scene;
    /** @param {import("../arithmetic/queries.js").Query} query */
    const look = (query) => (isEmpty(query) ? "grey tinted" : `${hueOf(scene, query)} solid`);
    wall.draw([
      ...queries.map((query) => rectangle(squareOf(query.index), look(query))),
      rectangle(squareOf(chosen.index), "orange thicker"),
    ]);
    const facts = {
      empty: queries.filter(isEmpty).length,
      all: queries.length,
      number: chosen.index + 1,
      label: isEmpty(chosen) ? "no object" : chosen.label,
      share: percent(Math.max(chosen.score, chosen.nothing)),
    };
    view.announce(say("detect_queries", facts));
    const box = isEmpty(chosen)
      ? { box: chosen.box, words: "no object", style: "thick dashed" }
      : { box: chosen.box, words: titled(chosen), style: `${hueOf(scene, chosen)} thick` };
    return {
      marks: [
        rectangle([0, 0, ...sides], "shade"),
        ...glow(scene, chosen.index),
        ...queries.map((x) => dot(centreOf(x.box), sides[0] / (isEmpty(x) ? 200 : 90), look(x))),
        ...tagged(sides, [box]),
      ],
    };
  }

  const number = view.derived(
    ({ chosen }) => chosen + 1,
    (value) => ({ chosen: value - 1 }),
  );
  const limits = () => ({ min: 1, max: view.state.scene.queries.length });
  return {
    controls: [wall.element],
    working: [counter(say("detect_query"), number, limits), aside(say("detect_queries_hint"))],
    draw,
    onTap(point) {
      const among = answering().length ? answering() : view.state.scene.queries;
      view.change({ chosen: among[nearest(boxesOf(among), point)].index });
    },
  };
}
