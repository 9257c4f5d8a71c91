// Pick a cell of a fully convolutional network's output, and see the window that it classifies.

import { say } from "../site.js";
import { clamp } from "./arithmetic/lists.js";
import { outputSize, receptiveField } from "./arithmetic/shapes.js";
import { choice, stepper } from "./kit/controls.js";
import { block, Explorer, givenTo, item } from "./kit/frame.js";
import { grid, path, placing, rectangle, Stage, text } from "./kit/stage.js";
import { equals, line, table } from "./kit/working.js";

/**
 * @typedef {{slide: number, names: string[], layers: import("./arithmetic/shapes.js").Layer[]}} Network
 */

const IMAGE = { origin: [2, 22], side: 140 };
const OUTPUT = { origin: [156, 22], side: 140 };

/** @param {HTMLElement} root */
export function start(root) {
  /** @type {{networks: Network[], sizes: number[], row: number, column: number}} */
  const { networks, sizes, row, column } = givenTo(root);
  const view = new Explorer({ network: 0, size: 0, cell: [column, row] });
  const now = () => measured(networks[view.state.network], sizes[view.state.size], view.state.cell);
  const cell = view.derived(
    () => now().cell,
    (picked) => ({ cell: picked.map((index) => clamp(index, 0, now().cells - 1)) }),
  );
  const stage = new Stage(say("windows_picture"), 170);
  const scale = () => OUTPUT.side / now().cells;
  const at = () => placing(OUTPUT.origin, scale())(cell.get().map((index) => index + 0.5));
  stage.addHandle(cell, { name: say("windows_handle"), style: "ring orange", at, scale });
  // The ring covers the cells next to its own, so a tap on it picks too. The end of a drag doesn't.
  let atPress = view.state;
  stage.element.addEventListener("pointerdown", () => {
    atPress = view.state;
  });
  stage.element.addEventListener("click", (event) => {
    if (String(atPress.cell) !== String(view.state.cell)) return;
    const inside = stage.pointAt(event).map((value, axis) => value - OUTPUT.origin[axis]);
    if (Math.min(...inside) >= 0) cell.set(inside.map((value) => Math.floor(value / scale())));
  });
  const limits = () => ({ min: 0, max: now().cells - 1 });
  const working = block("working");
  view.watch(() => {
    const found = now();
    const [x1, y1, x2, y2] = found.box;
    const [column, row] = found.cell;
    stage.draw(...picture(found));
    working.replaceChildren(...sums(found));
    const { window, cells } = found;
    view.announce(
      say("windows_result", { row, column, window, cells, x1, y1, x2: x2 - 1, y2: y2 - 1 }),
    );
  });
  view.show(
    root,
    stage.element,
    block(
      "pairs",
      stepper(say("windows_row"), item(cell, 1), limits),
      stepper(say("windows_column"), item(cell, 0), limits),
    ),
    choice(
      say("windows_network"),
      view.field("network"),
      networks.map(({ slide }) => `${say("slide")} ${slide}`),
    ),
    choice(
      say("windows_size"),
      view.field("size"),
      sizes.map((size) => `${size}×${size}`),
    ),
    view.result,
    working,
  );
}

/**
 * @param {Network} network
 * @param {number} size
 * @param {number[]} wanted A cell, which a smaller grid may not have.
 */
function measured(network, size, wanted) {
  const sides = [size];
  for (const layer of network.layers)
    sides.push(outputSize(sides[sides.length - 1], ...layer) ?? 0);
  const cells = sides[sides.length - 1];
  const cell = wanted.map((index) => Math.min(index, cells - 1));
  const [window, stride] = receptiveField(network.layers);
  const [x, y] = cell.map((index) => index * stride);
  const box = [x, y, x + window, y + window];
  return { ...network, size, sides, cells, cell, window, stride, box };
}

/** @param {ReturnType<typeof measured>} found */
function picture({ size, cells, cell, box }) {
  const inImage = placing(IMAGE.origin, IMAGE.side / size);
  const inOutput = placing(OUTPUT.origin, OUTPUT.side / cells);
  const [seen, picked] = [inImage(box), inOutput([...cell, cell[0] + 1, cell[1] + 1])];
  return [
    text([inImage([size / 2])[0], 10], `input ${size}×${size}`),
    text([inOutput([cells / 2])[0], 10], `output ${cells}×${cells}`),
    grid(inImage([0, 0, size, size]), size),
    grid(inOutput([0, 0, cells, cells]), cells),
    ...[1, 3].map((y) =>
      path(
        [
          [seen[2], seen[y]],
          [picked[0], picked[y]],
        ],
        "orange dashed",
      ),
    ),
    rectangle(seen, "orange filled thick"),
    rectangle(picked, "orange filled thick"),
  ];
}

/** @param {ReturnType<typeof measured>} found */
function sums({ names, layers, sides, cell, stride }) {
  const rows = layers.map(([kernel, step], i) => {
    const [later] = receptiveField(layers.slice(i + 1));
    const [span] = receptiveField(layers.slice(i));
    const sum = `(${later}−1)×${step} + ${kernel} ${equals(span)}`;
    return [`${names[i]} ${kernel}×${kernel}`, String(sides[i + 1]), sum];
  });
  return [
    line(say("windows_stride"), `${layers.map(([, step]) => step).join(" × ")} ${equals(stride)}`),
    line(
      say("windows_corner"),
      `y = ${cell[1]} × ${stride} ${equals(cell[1] * stride)},\u2003x = ${cell[0]} × ${stride} ${equals(cell[0] * stride)}`,
    ),
    line(say("windows_backwards")),
    table(
      ["layer", "side", "span"].map((key) => say(`windows_${key}`)),
      rows.reverse(),
    ),
  ];
}
