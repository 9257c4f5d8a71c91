// Finds what a stylesheet uses, with no fallback, that a supported browser lacks.

import { generate, parse, walk } from "css-tree";
import { byName, lacking, leastLacking, mdn } from "./support.js";

const { properties, selectors, types, "at-rules": atRules } = mdn.css;
const functions = byName(types, 2);
/** Without these, a page looks a little plainer and works the same. */
const COSMETIC =
  /^(?:-|scrollbar-|text-wrap|overscroll-|backdrop-filter$|content-visibility$|transition-behavior$|text-indent$|[a-z-]*-adjust$|accent-color$|cursor$|resize$|orphans$|widows$|break-|outline$|hyphens$)/;
const UNITS = /** @type {const} */ ([
  [/^cq/, types.length.container_query_length_units],
  [/^dv/, types.length.viewport_percentage_units_dynamic],
]);

/**
 * @param {any} declaration
 * @param {any[]} earlier declarations of the same rule
 * @param {any[]} siblings
 * @returns {[string, string[]][]}
 */
function inDeclaration({ property, value }, earlier, siblings) {
  if (COSMETIC.test(property) && !property.startsWith("--")) return [];
  const prefixes = ["-webkit-", "-moz-"].filter((x) =>
    siblings.some((d) => d.property === x + property),
  );
  /** @type {[string, string[]][]} */
  const found = [[property, lacking(properties[property], prefixes)]];
  // A browser keeps an earlier value only if it can tell, while parsing, that this one is no good.
  const hasFallback =
    earlier.some((d) => d.property === property) && !/var\(/.test(generate(value));
  if (hasFallback || property === "font-family") return found;
  if (
    property === "text-decoration" &&
    !/^(?:none|underline|line-through|inherit)$/.test(generate(value))
  ) {
    found.push([
      "text-decoration with a style",
      lacking(properties[property]["includes_color-and-style"]),
    ]);
    return found;
  }
  walk(value, (/** @type {any} */ part) => {
    if (part.type === "Function")
      found.push([`${part.name}()`, leastLacking(functions.get(part.name))]);
    if (part.type === "Identifier" && !found[0][1].length && !prefixes.length) {
      found.push([`${property}: ${part.name}`, lacking(properties[property]?.[part.name])]);
    }
    if (part.type === "Dimension") {
      const unit = UNITS.find(([name]) => name.test(part.unit))?.[1] ?? types.length[part.unit];
      found.push([`the unit ${part.unit}`, lacking(unit)]);
    }
  });
  return found;
}

/**
 * Whatever is inside `@supports` is taken to have a fallback, and paper does without `@page`.
 * @param {string} source
 * @returns {{line: number, what: string, browsers: string[]}[]}
 */
export function styleFaults(source) {
  /** @type {{line: number, what: string, browsers: string[]}[]} */
  const faults = [];
  const tree = parse(source, { positions: true, parseCustomProperty: true });
  walk(tree, function (/** @type {any} */ node) {
    if (node.type === "Atrule" && /^(?:supports|page)$/.test(node.name)) return walk.skip;
    /** @type {[string, string[]][]} */
    const found = [];
    const isNested = /Rule|Atrule/.test(node.type) || (node.type === "Raw" && /{/.test(node.value));
    if (isNested && this.rule) found.push(["nesting", lacking(selectors.nesting)]);
    else if (node.type === "Atrule") found.push([`@${node.name}`, lacking(atRules[node.name])]);
    else if (node.type === "FeatureRange")
      found.push(["a range query", lacking(atRules.media.range_syntax)]);
    else if (/^Pseudo/.test(node.type) && !/^(?:-|marker$|selection$)/.test(node.name)) {
      found.push([`:${node.name}`, lacking(selectors[node.name])]);
    } else if (node.type === "Declaration" && this.rule) {
      const siblings = this.block.children.toArray();
      found.push(...inDeclaration(node, siblings.slice(0, siblings.indexOf(node)), siblings));
    }
    for (const [what, browsers] of found) {
      if (browsers.length) faults.push({ line: node.loc.start.line, what, browsers });
    }
  });
  return faults;
}
