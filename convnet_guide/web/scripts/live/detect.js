// DETR on a reader's photo, seen in four ways. It opens on what the lesson recorded.

import { block } from "../shared/elements.js";
import { fillScreenButton } from "../shared/fill-screen.js";
import { keepingPlace } from "../shared/place.js";
import { givenTo, loadWords, say } from "../shared/site.js";
import { creditIn, image, photosIn, Stage } from "../shared/stage.js";
import { answersOf, fitted, inPixels, rankedQueries, rowsOf } from "./arithmetic/queries.js";
import { choice } from "./controls.js";
import { apTab } from "./detect/ap-tab.js";
import { boxesTab } from "./detect/boxes-tab.js";
import { nmsTab } from "./detect/nms-tab.js";
import { queriesTab } from "./detect/queries-tab.js";
import { attentionIn } from "./detect/recorded-attention.js";
import { detrLauncher } from "./detect/run-detr.js";
import { paintImage, picture } from "./paint.js";
import { sideBySide } from "./parts.js";
import { imageAt } from "./photo-file.js";
import { LiveView } from "./view.js";

/** @import { Scene, Truth } from "./detect/scene.js" */

/**
 * @typedef {object} Given as snippets/live/detect.py records it
 * @property {{short: number, long: number, stride: number}} input
 * @property {{mean: number[], std: number[]}} norm
 * @property {string[]} names
 * @property {number[]} sides
 * @property {import("./arithmetic/queries.js").Answers} answers
 * @property {Truth[]} truths
 * @property {{confidence: number, overlap: number, matching: number}} thresholds
 */

const TABS = { boxes: boxesTab, nms: nmsTab, marks: apTab, queries: queriesTab };

/** @type {(sides: number[], given: Given) => number[]} */
const cellsOf = (sides, { input }) => sides.map((side) => Math.ceil(side / input.stride));

/** @type {(photo: ImageData, outputs: import("./network.js").Outputs, given: Given) => Scene} */
function liveScene(photo, outputs, given) {
  const [{ width, height }, canvas] = [photo, picture()];
  const sides = [width, height];
  paintImage(canvas, photo);
  return {
    photo: image(canvas.toDataURL("image/jpeg"), [0, 0, width, height]),
    sides,
    cells: cellsOf(sides, given),
    queries: rankedQueries(answersOf(outputs), given.names, sides),
    attention: rowsOf(outputs.attention),
  };
}

/** @type {(root: HTMLElement, given: Given) => Promise<Scene>} */
async function recordedScene(root, given) {
  const [photoAddress, spriteAddress] = photosIn(root);
  const sprite = await imageAt(spriteAddress);
  const sides = fitted(given.sides, given.input);
  const [cells, queries] = [
    cellsOf(sides, given),
    rankedQueries(given.answers, given.names, sides),
  ];
  const photo = image(photoAddress, [0, 0, ...sides]);
  return { photo, sides, cells, queries, attention: attentionIn(sprite, queries.length, cells) };
}

/** The part of the state that belongs to one photo. @param {Scene} scene @param {Truth[]} truths */
function about(scene, truths) {
  const [{ index, label }] = scene.queries;
  return { scene, truths, chosen: index, label, edited: -1, isDrawing: false };
}

/** @param {HTMLElement} root */
export async function start(root) {
  /** @type {Given} */
  const given = givenTo(root);
  const [recorded] = await Promise.all([recordedScene(root, given), loadWords("explorer-ap")]);
  const truths = given.truths.map((each) => ({ ...each, box: inPixels(each.box, recorded.sides) }));
  const view = new LiveView({ tab: 0, ...given.thresholds, ...about(recorded, truths) });
  const [stage, credit] = [new Stage(say("detect_picture"), 0), creditIn(root)];
  stage.element.classList.add("on-photo");

  const launcher = detrLauncher(
    root,
    given,
    (photo, outputs) => view.changeOpening(about(liveScene(photo, outputs, given), [])),
    () => view.changeOpening(about(recorded, truths)),
  );

  const tabs = Object.values(TABS).map((make) => make(view, stage, given.names));
  const [controls, working] = [
    tabs.map((tab) => block("tools", ...tab.controls)),
    tabs.map((tab) => block("tools", ...tab.working)),
  ];
  const labels = Object.keys(TABS).map((name) => say(`detect_tab_${name}`));
  const chooser = choice(say("detect_view"), view.field("tab", { isDrawing: false }), labels);

  stage.svg.addEventListener("click", (x) => tabs[view.state.tab].onTap?.(stage.pointAt(x)));

  view.watch(() => {
    const { scene, tab } = view.state;
    for (const at of tabs.keys()) controls[at].hidden = working[at].hidden = at !== tab;
    credit.hidden = scene !== recorded;
    [stage.width, stage.height] = scene.sides;
    const { marks, handles } = tabs[tab].draw();
    stage.draw([scene.photo, ...marks], handles);
  });

  const both = sideBySide([chooser, stage.element, credit], [...controls, view.result, ...working]);
  both.classList.add("detected");
  both.append(fillScreenButton(both));
  keepingPlace(root, () => view.show(root, launcher.element, both));
}
