// What every script needs to know about the page that it runs on.

import { fetchBlob, STALL_MS, Unreachable } from "./download.js";

/** The site's root, wherever it is published. */
export const root = new URL(
  one(document, "meta[name=root]").getAttribute("content") ?? "",
  location.href,
);
/** @type {{id: string, files: string[]}} The build that this page is of, from outputs/versions.py. */
export const build = JSON.parse(one(document, "#build").textContent ?? "");
const addresses = new Map(
  build.files.map((file) => [file.replace(/\.[0-9A-Z]{8}(?=[./])/, ""), file]),
);
export const language = document.documentElement.lang;
/** The home page of the reader's language. */
export const home = new URL(language === "th" ? "" : `${language}/`, root);

/** @type {Record<string, string>} */
const words = {};
for (const script of document.querySelectorAll("script[data-words]")) {
  Object.assign(words, JSON.parse(script.textContent ?? ""));
}

/**
 * Interface text from web/interface, with each {name} filled in.
 * @param {string} key
 * @param {Record<string, string | number>} [values]
 */
export function say(key, values = {}) {
  return words[key].replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/**
 * @template {Element} Made
 * @param {Made} made
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function filled(made, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/**
 * A new element. Strings become text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} [attributes]
 * @param {(Node | string)[]} children
 */
export function element(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/** @type {(tag: string, attributes: Record<string, string | number>, ...children: (Node | string)[]) => SVGElement} */
export const svg = (tag, attributes, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** A text area's attributes. A phone would otherwise capitalise, correct and curl what is typed. */
export const AREA_AS_TYPED = {
  autocapitalize: "off",
  autocomplete: "off",
  autocorrect: "off",
  spellcheck: "false",
};
/** Likewise, for a field of one line. */
export const AS_TYPED = { ...AREA_AS_TYPED, type: "text", enterkeyhint: "done" };

/**
 * @param {string} label
 * @param {() => void} onClick
 */
export function button(label, onClick, className = "action") {
  const made = element("button", { type: "button", class: className }, label);
  made.addEventListener("click", onClick);
  return made;
}

/**
 * @param {ParentNode} parent
 * @param {string} selector
 * @returns {HTMLElement[]}
 */
export function all(parent, selector) {
  return Array.from(parent.querySelectorAll(selector));
}

/**
 * An element that the page is built to have.
 * @param {ParentNode} parent
 * @param {string} selector
 */
export function one(parent, selector) {
  return /** @type {HTMLElement} */ (parent.querySelector(selector));
}

/** What a page's script recorded for a figure, an explorer or a question. @param {HTMLElement} part */
export const givenTo = (part) => JSON.parse(part.dataset.given ?? "");

/**
 * Gives nothing where the browser blocks storage, or it is full.
 * @template Result
 * @param {() => Result} use
 */
export function tryStorage(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** @param {string} path of a script, style sheet or data file, such as "assets/python.json" */
export const isPublished = (path) => addresses.has(path);

/** @param {string} path likewise. Its address has the version that belongs to this page. */
export function addressOf(path) {
  const address = addresses.get(path);
  if (!address) throw new Error(`The build has no ${path}`);
  return new URL(address, root);
}

/** Has the page look for a newer build, since publishing one removes the files of the last. */
export const reportUnreachable = () => dispatchEvent(new Event("unreachable"));

/** @param {string} path of a worker, within web/scripts */
export function startWorker(path) {
  const worker = new Worker(addressOf(`assets/scripts/${path}`), { type: "module" });
  worker.addEventListener("error", reportUnreachable);
  return worker;
}

/**
 * @param {string} path from the site's root
 * @param {URL} [address] if the page itself gives the file's version
 */
export async function fetchJson(path, address = addressOf(path)) {
  try {
    return JSON.parse(await (await fetchBlob(address)).text());
  } catch (cause) {
    reportUnreachable();
    throw new Unreachable(path, { cause });
  }
}

/** @type {Map<string, Promise<unknown>>} */
const requested = new Map();

/**
 * Loads a file once, and again only if that failed.
 * @param {string} path
 * @param {(path: string) => Promise<unknown>} load
 */
async function once(path, load) {
  if (!requested.has(path)) requested.set(path, load(path));
  try {
    await requested.get(path);
  } catch (error) {
    requested.delete(path);
    throw error;
  }
}

/** @param {string} topic lets `say` use web/interface/TOPIC.toml */
export function loadWords(topic) {
  return once(`assets/words/${topic}-${language}.json`, async (path) =>
    Object.assign(words, await fetchJson(path)),
  );
}

/** @param {string} name applies web/styles/NAME.css */
export function loadStyles(name) {
  return once(`assets/styles/${name}.css`, (path) => {
    const link = element("link", { rel: "stylesheet", href: addressOf(path).href });
    document.head.append(link);
    return new Promise((resolve, reject) => {
      link.onload = resolve;
      link.onerror = () => reject(new Unreachable(path));
      setTimeout(link.onerror, STALL_MS);
    });
  });
}

/** @param {unknown} error no browser gives a failed import() a type of its own */
export const isUnreachable = (error) =>
  /Unreachable|imported module|module script/.test(`${error}`);

/** Each of the oldest browsers that the guide supports has this method. */
export const isOldBrowser = !("findLast" in []);

/**
 * Why a part of the page did not start. The connection is blamed only when a file did not arrive,
 * and the browser only when it is too old.
 * @param {unknown} error
 */
export function sayWhy(error) {
  if (!isUnreachable(error)) return say(isOldBrowser ? "part_unsupported" : "part_failed");
  reportUnreachable();
  return say("part_unreachable");
}
