// A reader's photo: from its file to the pixels that a network sees, and kept for the next lesson.

import { button, element, say, tryStorage } from "../shared/site.js";
import { PHOTO_KEY } from "../shared/storage/keys.js";
import { resized, square } from "./arithmetic/pixels.js";
import { Refusal } from "./launcher.js";
import { contextOf, paintImage, picture } from "./paint.js";

/** @typedef {ImageBitmap | HTMLImageElement} Decoded */

const MOST_MEGABYTES = 50;
// Up to this many times the network's side, a photo is scaled exactly as Python scales it.
const MOST_EXACT = 4;
// The browser first reduces a larger one to this many, which lets it decode a JPEG coarsely.
const REDUCED = 1.5;

/** @type {(image: Decoded, side: number) => boolean} */
const isLarge = ({ width, height }, side) => Math.min(width, height) > MOST_EXACT * side;

/**
 * An image's pixels, less a margin on each side, with white behind transparent parts.
 * @param {Decoded} image
 * @param {number} side what its shorter side will be scaled to
 * @param {number[]} margins
 */
function pixelsOf(image, side, [left, top]) {
  const scale = isLarge(image, side) ? (REDUCED * side) / Math.min(image.width, image.height) : 1;
  const [width, height] = [image.width - 2 * left, image.height - 2 * top];
  const canvas = picture();
  [canvas.width, canvas.height] = [width, height].map((length) => Math.round(length * scale));
  const context = Object.assign(contextOf(canvas), { imageSmoothingQuality: "high" });
  const read = () => context.getImageData(0, 0, canvas.width, canvas.height);
  context.scale(canvas.width / width, canvas.height / height);
  context.drawImage(image, -left, -top);
  // An image that can't be decoded draws nothing, with no error.
  if (!read().data.some(Boolean)) throw new Error("Nothing was drawn");
  Object.assign(context, { fillStyle: "white", globalCompositeOperation: "destination-over" });
  context.fillRect(0, 0, width, height);
  return read();
}

/** @type {(image: Decoded, side: number) => ImageData} the middle square */
export function squareOf(image, side) {
  const kept = Math.min(image.width, image.height);
  // The scaling reads a little beyond the square, and the margins must be equal.
  const beyond = 2 * Math.ceil(kept / side + 1);
  const margins = [image.width, image.height].map((length) =>
    Math.max(Math.floor((length - kept) / 2) - beyond, 0),
  );
  return new ImageData(square(pixelsOf(image, side, margins), side), side);
}

/** @type {(image: Decoded, sides: number[]) => ImageData} */
export const wholeOf = (image, sides) =>
  new ImageData(resized(pixelsOf(image, Math.min(...sides), [0, 0]), sides), sides[0]);

/**
 * @param {File} file
 * @param {number} side the shorter side that the network wants
 * @param {(image: Decoded, side: number) => ImageData} prepare given the upright photo
 */
export async function readPhoto(file, side, prepare) {
  const { name } = file;
  if (file.size > MOST_MEGABYTES * 1e6) {
    throw new Refusal(say("photo_too_large", { name, most: MOST_MEGABYTES }));
  }
  const address = URL.createObjectURL(file);
  try {
    // An <img> is decoded only as finely as it is drawn, which is much quicker for a large photo.
    const image = await imageAt(address).catch(() => Promise.reject(new Error(name)));
    if (isLarge(image, side)) return prepare(image, side);
    // A bitmap can ignore its colour profile, as Pillow does.
    const bitmap = await createImageBitmap(file, { colorSpaceConversion: "none" });
    const photo = prepare(bitmap, side);
    bitmap.close();
    return photo;
  } catch (error) {
    if (error instanceof Refusal) throw error;
    const isHeic = /hei[cf]$/i.test(name) || /hei[cf]/.test(file.type);
    throw new Refusal(say(isHeic ? "photo_heic" : "photo_unreadable", { name }));
  } finally {
    URL.revokeObjectURL(address);
  }
}

/**
 * The button that picks or takes a photo, and the hidden field behind it.
 * @param {(file: File) => void} onPick
 */
export function photoPicker(onPick) {
  const field = element("input", { type: "file", accept: "image/*", hidden: "" });
  field.addEventListener("change", () => {
    const [chosen] = field.files ?? [];
    if (chosen) onPick(chosen);
    field.value = ""; // so that the same file can be chosen again
  });
  return [button(say("photo_choose"), () => field.click(), "action primary"), field];
}

/** @param {string} src */
export function imageAt(src) {
  /** @type {Promise<HTMLImageElement>} */
  const loaded = new Promise((resolve, reject) => {
    const image = Object.assign(new Image(), { src });
    image.onload = () => resolve(image);
    image.onerror = () => reject(new Refusal(say("part_unreachable")));
  });
  return loaded;
}

/** @type {(src: string, side: number) => Promise<ImageData>} */
export const photoAt = async (src, side) => squareOf(await imageAt(src), side);

/**
 * Where storage is blocked or full, the photo serves for this page alone.
 * @param {ImageData} [photo] Without one, the kept photo is erased.
 */
export function keepPhoto(photo) {
  tryStorage(() => {
    localStorage.removeItem(PHOTO_KEY);
    if (!photo) return;
    const canvas = picture();
    paintImage(canvas, photo);
    localStorage.setItem(PHOTO_KEY, canvas.toDataURL());
  });
}

/** @param {number} side */
export async function keptPhoto(side) {
  const kept = tryStorage(() => localStorage.getItem(PHOTO_KEY));
  return kept?.startsWith("data:image/png")
    ? photoAt(kept, side).catch(() => undefined)
    : undefined;
}
