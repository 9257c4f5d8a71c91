// Makes one document of many pages, in the browser that prints the book.

const root = new URL("./", location.href).href;

/** @param {string} selector */
const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);

/** The address of the page that an element came from. @param {Element} element */
const addressOf = (element) =>
  element.closest("[data-address]")?.getAttribute("data-address") ?? "";

/** @param {Element} link */
const targetOf = (link) => new URL(link.getAttribute("href") ?? "", root + addressOf(link));

/** @param {string} address @param {string} anchor */
const idOf = (address, anchor) => (address + anchor).replaceAll("/", "_");

/** @param {HTMLElement} link @param {string} site its address, if it is published */
function relink(link, site) {
  const { href, hash } = targetOf(link);
  if (!href.startsWith(root)) return;
  const address = href.slice(root.length);
  const id = idOf(address.split(/[?#]/)[0], hash.slice(1) || "top");
  if (document.getElementById(id)) link.setAttribute("href", `#${id}`);
  else if (site) link.setAttribute("href", site.replace(/\/?$/, "/") + address);
  else link.removeAttribute("href");
}

/** @param {string} site */
async function layOut(site) {
  for (const unused of all("source, [data-app], [data-explorer] > .photo")) unused.remove();
  for (const link of all("a.enlarge")) {
    link.querySelector("img")?.setAttribute("src", targetOf(link).href);
    link.removeAttribute("href");
  }
  for (const fold of all("details")) fold.setAttribute("open", "");
  for (const element of all("[id]")) element.id = idOf(addressOf(element), element.id);
  for (const link of all("a[href]")) relink(link, site);
  for (const line of all("header .site")) line.textContent = site;
  for (const image of document.images) image.loading = "eager";
  // A figure that is missing must stop the book.
  const figures = /** @type {HTMLImageElement[]} */ (all(".enlarge img"));
  await Promise.all([document.fonts.ready, ...figures.map((image) => image.decode())]);
}

/** @param {Record<string, number>} numbers the page of each id */
function numberPages(numbers) {
  for (const link of all("a.page")) {
    link.textContent = String(numbers[link.getAttribute("href")?.slice(1) ?? ""]);
  }
}

Object.assign(window, { layOut, numberPages });
