// Shows a figure over the whole window, where it can be zoomed and scrolled.

import { block } from "../shared/elements.js";
import { button, element, loadStyles, loadWords, one, say } from "../shared/site.js";

const STEP = 1.5;
const MOST_ZOOM = 5;

/** @param {HTMLAnchorElement} link holds the picture, and leads to its largest file */
export async function enlarge(link) {
  await Promise.all([loadWords("enlarge"), loadStyles("enlarge")]);
  if (document.querySelector(".enlarged")) return; // a second tap while those loaded
  const shown = /** @type {HTMLImageElement} */ (one(link, "img"));
  const image = element("img", { src: shown.currentSrc || shown.src, alt: shown.alt });
  image.className = shown.className;
  const largest = element("img", { src: link.href });
  largest.onload = () => image.setAttribute("src", link.href);

  const stage = element("figure", { tabindex: 0, autofocus: "" }, image);
  const zoomOut = button(say("enlarge_out"), () => zoom(width / STEP));
  const zoomIn = button(say("enlarge_in"), () => zoom(width * STEP));
  const close = button(say("enlarge_close"), () => dialog.close(), "action primary");
  const dialog = element(
    "dialog",
    { class: "enlarged md-typeset", "aria-label": say("enlarge_title") },
    stage,
    block("actions", zoomOut, zoomIn, close),
  );
  dialog.addEventListener("close", () => {
    dialog.remove();
    link.focus({ preventScroll: true });
  });
  dialog.addEventListener("keydown", (event) => {
    event.stopPropagation(); // the theme's keys would search or turn the page behind
    const control = { "+": zoomIn, "=": zoomIn, "-": zoomOut }[event.key];
    if (!event.ctrlKey && !event.metaKey) control?.click();
  });
  stage.addEventListener("click", ({ target }) => target === stage && dialog.close());
  document.body.append(dialog);
  dialog.showModal();

  const shape = shown.width / shown.height;
  const whole = () => Math.min(stage.clientWidth, stage.clientHeight * shape);
  let width = 0;

  /** Keeps the middle of the view where it is. @param {number} wanted */
  function zoom(wanted) {
    const across = (stage.scrollLeft + stage.clientWidth / 2) / stage.scrollWidth;
    const down = (stage.scrollTop + stage.clientHeight / 2) / stage.scrollHeight;
    width = Math.min(Math.max(wanted, whole()), MOST_ZOOM * whole());
    image.style.width = `${Math.floor(width)}px`;
    image.style.height = `${Math.floor(width / shape)}px`;
    stage.scrollLeft = across * stage.scrollWidth - stage.clientWidth / 2;
    stage.scrollTop = down * stage.scrollHeight - stage.clientHeight / 2;
  }

  // On a phone the page already shows it as wide as the screen.
  zoom(whole() > 1.15 * shown.width ? whole() : 2 * shown.width);
  stage.scrollTo(0, 0);
}
