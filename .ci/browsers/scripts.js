// Finds the syntax, built-ins and Web APIs in a script that a supported browser lacks.
// Types are unknown here, so a method is judged by its name.

import { parse } from "acorn";
import { fullAncestor } from "acorn-walk";
import { byName, lacking, leastLacking, mdn } from "./support.js";

const { builtins, classes, operators, regular_expressions: patterns } = mdn.javascript;
/** Safari 15.4 parses all of this edition but what is looked for below. */
const EDITION = 2022;
const members = new Map();
for (const owner of [...Object.values(builtins), ...Object.values(mdn.api)])
  byName(owner, 1, members);
for (const [property, entry] of Object.entries(mdn.css.properties)) {
  byName({ [property.replace(/-(.)/g, (_, letter) => letter.toUpperCase())]: entry }, 1, members);
}
/** @type {Record<string, any>} */
const INSTANCES = {
  document: mdn.api.Document,
  navigator: mdn.api.Navigator,
  crypto: mdn.api.Crypto,
};
const WINDOW = new Set(["window", "self", "globalThis"]);
const ITERATORS = new Set(["keys", "values", "entries", "matchAll"]);
const PATTERNS = /** @type {const} */ ([
  [/\(\?<[=!]/, "lookbehind", patterns.lookbehind_assertion],
  [/\(\?-?[ims]+:/, "a pattern modifier", patterns.modifier],
]);

/** @param {string} name */
const globalNamed = (name) =>
  [builtins, mdn.api, mdn.api.Window].find((scope) => Object.hasOwn(scope, name))?.[name];
/** @param {any} node */
const isFunction = (node) => /Function/.test(node.type);

/** @param {string} source */
function nodesOf(source) {
  /** @type {[any, any[]][]} */
  const nodes = [];
  const tree = parse(source, { ecmaVersion: EDITION, sourceType: "module", locations: true });
  fullAncestor(tree, (node, _, ancestors) => nodes.push([node, ancestors.slice(0, -1)]));
  return nodes;
}

/**
 * Names that a script gives to things of its own.
 * @param {string} source
 */
export function ownNames(source) {
  try {
    return nodesOf(source).flatMap(([node, ancestors]) => {
      const parent = ancestors.at(-1);
      const isSetOnThis = parent?.left === node && node.object?.type === "ThisExpression";
      const keys = node.type === "ObjectExpression" ? node.properties : [node];
      const names = keys.map((/** @type {any} */ each) => each.key?.name);
      return [...names, isSetOnThis && node.property.name].filter(Boolean);
    });
  } catch {
    return []; // reported by `scriptFaults`
  }
}

/**
 * @param {any} node
 * @param {any} parent
 * @param {Set<string>} own
 * @param {(name: string) => boolean} isGlobal
 */
function lackingMember({ object, property }, parent, own, isGlobal) {
  const { name } = property;
  if (isGlobal(object.name) && WINDOW.has(object.name)) return lacking(globalNamed(name));
  const owner = isGlobal(object.name) && (INSTANCES[object.name] ?? globalNamed(object.name));
  const member = owner && (owner[`${name}_static`] ?? owner[name]);
  if (member) return lacking(member);
  const source = object.type === "CallExpression" ? object.callee : {};
  if (ITERATORS.has(source.property?.name) && source.object.name !== "Object") {
    return name === "next" ? [] : lacking(builtins.Iterator[name]);
  }
  // A plain word that is only read is most likely a field of some data.
  const isTelling = parent.callee?.property === property || /[a-z][A-Z]/.test(name);
  return isTelling && !own.has(name) ? leastLacking(members.get(name)) : [];
}

/**
 * A feature that the script tests for, as in `"Segmenter" in Intl`, is taken to have a fallback.
 * @param {string} source
 * @param {Set<string>} own names of the project's own methods and fields
 * @returns {{line: number, what: string, browsers: string[]}[]}
 */
export function scriptFaults(source, own = new Set(ownNames(source))) {
  let nodes;
  try {
    nodes = nodesOf(source);
  } catch (/** @type {any} */ error) {
    const what = `syntax newer than ES${EDITION} (${error.message})`;
    return [{ line: error.loc.line, what, browsers: ["a supported browser"] }];
  }
  const bound = nodes.flatMap(([node, ancestors]) => {
    const isBinding = node.type === "Identifier" && isBoundBy(node, ancestors.at(-1));
    return isBinding
      ? node.name
      : (node.specifiers ?? []).map((/** @type {any} */ x) => x.local.name);
  });
  const declared = new Set(bound);
  const isGlobal = (/** @type {string} */ name) => Boolean(name) && !declared.has(name);
  const isTested = (/** @type {string} */ name) =>
    new RegExp(`["']${name}["'] ?in\\b|typeof [\\w.]*\\b${name}\\b|\\.${name}\\?\\.`).test(source);

  return nodes.flatMap(([node, ancestors]) => {
    /** @type {[string, string[]][]} */
    const found = [];
    const text =
      node.regex?.pattern ?? (typeof node.value === "string" ? node.value : node.value?.raw);
    for (const [pattern, what, feature] of PATTERNS) {
      if (text && pattern.test(text)) found.push([what, lacking(feature)]);
    }
    if (node.type === "StaticBlock") {
      found.push(["a static block", lacking(classes.static.initialization_blocks)]);
    } else if ((node.type === "AwaitExpression" || node.await) && !ancestors.some(isFunction)) {
      const { safari_ios } = operators.await.top_level.__compat.support;
      const isPartial = [safari_ios].flat().some((given) => given.partial_implementation);
      found.push(["top-level await", isPartial ? ["Safari on iOS"] : []]);
    } else if (node.type === "Identifier" && isGlobal(node.name)) {
      found.push([node.name, lacking(globalNamed(node.name))]);
    } else if (node.type === "MemberExpression" && !node.computed) {
      found.push([node.property.name, lackingMember(node, ancestors.at(-1), own, isGlobal)]);
    }
    return found
      .filter(([what, browsers]) => browsers.length && !isTested(what.replace(/\W/g, "")))
      .map(([what, browsers]) => ({ line: node.loc.end.line, what, browsers }));
  });
}

/**
 * @param {any} name
 * @param {any} parent
 */
const isBoundBy = (name, parent) =>
  /Pattern|RestElement/.test(parent.type) ||
  [parent.id, parent.param, ...(parent.params ?? [])].includes(name);
