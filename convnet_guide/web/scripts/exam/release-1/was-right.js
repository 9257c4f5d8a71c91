// Whether the first release marked an answer right. It stored no scores, so this must never change.

const DECIMAL = /^([+-]?)(\d*)(?:\.(\d*))?(?:e([+-]?\d{1,2}))?$/i;
const GROUPED = /^[+-]?[1-9]\d{0,2}([, _]\d{3})+(\.\d*)?$/;
const LONGEST = 200;

/** @param {string} typed */
const tidy = (typed) =>
  typed
    .replace(/[⁰¹²³⁴-⁹]/g, "^$&")
    .replace(/(\d)([¼-¾⅐-⅞])/g, "$1+$2")
    .normalize("NFKC")
    .replace(/[๐-๙]/g, (digit) => String(digit.charCodeAt(0) - 0xe50))
    .replace(/[\u200b-\u200f\ufeff]/g, "")
    .replace(/[−–—‐]/g, "-")
    .replace(/[⁄÷]/g, "/")
    .replace(/[‘’‚“”„'`´]/g, '"')
    .replace(/\s+/g, " ")
    .trim();

/** What can't be read is NaN, which agrees with no key. @param {string} text */
function decimal(text) {
  const closed = text.trim().replace(/ ?([,.+-]) ?/g, "$1");
  const parts = DECIMAL.exec(GROUPED.test(closed) ? closed.replace(/[, _]/g, "") : closed);
  if (!parts || !(parts[2] || parts[3])) return [NaN, 0];
  return [Number(parts[0]), (parts[3] ?? "").length - Number(parts[4] ?? 0)];
}

/** Its value and its decimal places. @param {string} typed */
function number(typed) {
  const text = tidy(typed).replace(/^[=≈~] ?/, "");
  const [top, bottom, more] = text.replace(/%$/, "").split("/").map(decimal);
  const [value, places] = bottom ? [more ? NaN : top[0] / bottom[0], Infinity] : top;
  return text.endsWith("%") ? [value / 100, places + 2] : [value, places];
}

/** @type {(typed: string, count: number) => number[][]} */
function shape(typed, count) {
  const text = tidy(typed)
    .replace(/[()[\]{}]/g, " ")
    .replace(/^\s*(none|m)\s*[,x×]/i, "")
    .replace(/ ?\/ ?/g, "/")
    .replace(/- /g, "-")
    .replace(/ %/g, "%");
  const [loose, tight] = [/[x×*;\s]+|,\s|,\s*$/i, /[x×*;,\s]+/i].map((by) =>
    text.split(by).filter(Boolean),
  );
  return (loose.length === count && tight.length !== count ? loose : tight).map(number);
}

/** @param {string} text */
const code = (text) =>
  tidy(text)
    .replaceAll(" ", "")
    .replace(/,\]/g, "]")
    .replace(/(^|[^\w.])(\d*\.\d+)/g, (_, lead, digits) => lead + Number(digits));

/**
 * @typedef {{kind: string, places?: number, values?: number[][], gaps?: string[][]}} Key
 *   `values` has the right answer first, and `gaps` each gap's right spellings
 * @param {Key} key
 * @param {string[]} answers
 */
export function wasRight({ kind, places: wanted = 0, values = [], gaps = [] }, answers) {
  if (answers.some((typed) => typed.length > LONGEST)) return false;
  if (kind === "choice") return answers.includes("right");
  if (kind === "blanks") {
    return gaps.every((texts, at) => texts.map(code).includes(code(answers[at] ?? "")));
  }
  const [typed = ""] = answers;
  const readings = kind === "shape" ? shape(typed, values[0].length) : [number(typed)];
  /** @type {(reading: number[], key: number) => boolean} */
  const same = ([x], key) => Math.abs(x - key) <= (key % 1 ? 1e-6 * Math.abs(key) : 1e-9);
  /** @type {typeof same} */
  const agrees = ([x, places], key) => {
    const [gap, unit] = [Math.abs(x - key), 10 ** -places];
    const isNear = gap <= unit / 2 + 1e-9 || (places > wanted && gap < unit);
    return same([x], key) || (key % 1 !== 0 && places >= wanted && isNear);
  };
  const [exact, near] = [same, agrees].map((test) =>
    values.findIndex(
      (keys) => keys.length === readings.length && readings.every((x, at) => test(x, keys[at])),
    ),
  );
  return (exact >= 0 ? exact : near) === 0;
}
