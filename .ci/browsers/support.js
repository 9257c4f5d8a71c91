// What MDN's compatibility data says of the oldest browsers that the guide supports.

import { createRequire } from "node:module";

export const mdn = createRequire(import.meta.url)("@mdn/browser-compat-data");
const OLDEST = { safari_ios: 15.4, chrome: 109, firefox: 115 };

/** @param {string | boolean | undefined} version */
const numberOf = (version) => Number.parseFloat(String(version).replace("≤", ""));

/**
 * The supported browsers that lack a feature.
 * @param {any} feature an entry of MDN's data; none lacks what it doesn't know
 * @param {string[]} [prefixes] vendor prefixes that the source uses as well
 */
export function lacking(feature, prefixes = []) {
  if (!feature?.__compat) return [];
  const has = (/** @type {string} */ browser, /** @type {number} */ version) =>
    [feature.__compat.support[browser]]
      .flat()
      .some(
        (given) =>
          numberOf(given.version_added) <= version &&
          !(numberOf(given.version_removed) <= version) &&
          !given.flags &&
          !given.alternative_name &&
          (!given.prefix || prefixes.includes(given.prefix)),
      );
  return Object.entries(OLDEST)
    .filter(([browser, version]) => !has(browser, version))
    .map(([browser, version]) => `${mdn.browsers[browser].name} ${version}`);
}

/**
 * Entries by name, from a tree of MDN's data.
 * @param {any} tree
 * @param {number} depth
 * @param {Map<string, any[]>} [found]
 */
export function byName(tree, depth, found = new Map()) {
  for (const [key, entry] of Object.entries(tree).filter(([key]) => key !== "__compat")) {
    const name = key.replace(/_static$/, "");
    found.set(name, [...(found.get(name) ?? []), entry]);
    if (depth > 1) byName(entry, depth - 1, found);
  }
  return found;
}

/** @param {any[]} [namesakes] if any has support, it is taken to be the one that is meant */
export const leastLacking = (namesakes = []) =>
  namesakes.map((entry) => lacking(entry)).sort((a, b) => a.length - b.length)[0] ?? [];
