// Reads what a student typed, and compares it with the answers that a question foresees.
// Nothing typed is ever evaluated.

/**
 * @typedef {{value: number, places: number}} Reading a fraction has infinitely many places
 * @typedef {{hint: string, values?: Record<string, number>}} Hint input that is not counted
 * @typedef {{match: number} | Hint} Verdict `match` indexes the foreseen answers; -1 is none
 */

export const LONGEST_ANSWER = 200;
const TOO_LONG = { hint: "hint_long", values: { limit: LONGEST_ANSWER } };
const DECIMAL = /^([+-]?)(\d*)(?:\.(\d*))?(?:e([+-]?\d{1,2}))?$/i;
const GROUPED = /^[+-]?[1-9]\d{0,2}([, _]\d{3})+(\.\d*)?$/;

/** @param {string} typed */
function tidy(typed) {
  return typed
    .replace(/[⁰¹²³⁴-⁹]/g, "^$&") // or 13² would be read as 132
    .replace(/(\d)([¼-¾⅐-⅞])/g, "$1+$2")
    .normalize("NFKC")
    .replace(/[๐-๙]/g, (digit) => String(digit.charCodeAt(0) - 0xe50))
    .replace(/[\u200b-\u200f\ufeff]/g, "")
    .replace(/[−–—‐]/g, "-")
    .replace(/[⁄÷]/g, "/")
    .replace(/[‘’‚“”„'`´]/g, '"')
    .replace(/\s+/g, " ")
    .trim();
}

/**
 * @param {string} text
 * @returns {Reading | Hint}
 */
function readDecimal(text) {
  const closed = text.trim().replace(/ ?([,.+-]) ?/g, "$1");
  const parts = DECIMAL.exec(GROUPED.test(closed) ? closed.replace(/[, _]/g, "") : closed);
  if (!parts || !(parts[2] || parts[3])) {
    return { hint: /^[+-]?[\d.]*\d,[\d,.]+$/.test(closed) ? "hint_comma" : "hint_number" };
  }
  return { value: Number(parts[0]), places: (parts[3] ?? "").length - Number(parts[4] ?? 0) };
}

/**
 * @param {string} typed
 * @returns {Reading | Hint}
 */
export function readNumber(typed) {
  const text = tidy(typed).replace(/^[=≈~] ?/, "");
  const isPercent = text.endsWith("%");
  const parts = (isPercent ? text.slice(0, -1) : text).split("/").map(readDecimal);
  const [top, bottom] = parts;
  if ("hint" in top) return top;
  if (bottom && "hint" in bottom) return bottom;
  if (parts.length > 2 || bottom?.value === 0) return { hint: "hint_number" };
  const { value, places } = bottom ? { value: top.value / bottom.value, places: Infinity } : top;
  return isPercent ? { value: value / 100, places: places + 2 } : { value, places };
}

/**
 * Keys are recorded to seven significant digits.
 * @param {number} a
 * @param {number} b
 */
const same = (a, b) => Math.abs(a - b) <= (Number.isInteger(b) ? 1e-9 : 1e-6 * Math.abs(b));

/**
 * @param {Reading} reading
 * @param {number} key
 */
const isRoundingOf = ({ value, places }, key) =>
  Math.abs(value - key) <= 0.5 * 10 ** -places + 1e-9;

/**
 * @param {Reading} reading
 * @param {number} key
 * @param {number} wanted decimal places
 */
function agrees(reading, key, wanted) {
  if (same(reading.value, key)) return true;
  if (Number.isInteger(key) || reading.places < wanted) return false;
  // Past the places wanted, a last digit that was cut off instead of rounded is forgiven.
  const isCutOff = reading.places > wanted && Math.abs(reading.value - key) < 10 ** -reading.places;
  return isRoundingOf(reading, key) || isCutOff;
}

/**
 * @param {Reading[]} readings
 * @param {number[][]} foreseen the right answer first
 * @param {number} wanted
 * @returns {Verdict}
 */
function compare(readings, foreseen, wanted) {
  /** @param {(reading: Reading, key: number) => boolean} test */
  const find = (test) =>
    foreseen.findIndex(
      (keys) => keys.length === readings.length && readings.every((x, at) => test(x, keys[at])),
    );
  const exact = find((reading, key) => same(reading.value, key));
  const match = exact >= 0 ? exact : find((reading, key) => agrees(reading, key, wanted));
  if (match >= 0) return { match };
  if (readings.length !== foreseen[0].length) {
    return { hint: "hint_shape", values: { count: foreseen[0].length } };
  }
  if (
    find(
      (x, key) =>
        same(x.value, key) || (x.value !== 0 && x.places < wanted && isRoundingOf(x, key)),
    ) === 0
  ) {
    return { hint: "hint_places", values: { places: wanted } };
  }
  const asPercent = find((x, key) =>
    agrees({ value: x.value / 100, places: x.places + 2 }, key, wanted),
  );
  if (asPercent === 0 && wanted > 0 && Math.abs(foreseen[0][0]) <= 1)
    return { hint: "hint_percent" };
  if (
    find((x, key) => x.places === 3 && wanted === 0 && same(Math.round(x.value * 1000), key)) === 0
  ) {
    return { hint: "hint_point" };
  }
  return { match };
}

/**
 * @param {string} typed
 * @param {number[][]} foreseen the right answer first
 * @param {number} wanted decimal places
 * @returns {Verdict}
 */
export function markNumber(typed, foreseen, wanted) {
  if (typed.length > LONGEST_ANSWER) return TOO_LONG;
  if (!tidy(typed)) return { hint: "hint_empty" };
  const reading = readNumber(typed);
  return "hint" in reading ? reading : compare([reading], foreseen, wanted);
}

/**
 * Several numbers: a shape, a vector or a box.
 * @param {string} typed
 * @param {number[][]} foreseen the right answer first
 * @param {number} wanted decimal places
 * @returns {Verdict}
 */
export function markShape(typed, foreseen, wanted) {
  if (typed.length > LONGEST_ANSWER) return TOO_LONG;
  if (!tidy(typed)) return { hint: "hint_empty" };
  const count = foreseen[0].length;
  const text = tidy(typed)
    .replace(/[()[\]{}]/g, " ")
    .replace(/^\s*(none|m)\s*[,x×]/i, "") // the batch axis, as Keras prints it
    .replace(/ ?\/ ?/g, "/")
    .replace(/- /g, "-")
    .replace(/ %/g, "%");
  // A comma may separate numbers or thousands, so take the reading with the right count.
  const [loose, tight] = [/[x×*;\s]+|,\s|,\s*$/i, /[x×*;,\s]+/i].map((by) =>
    text.split(by).filter(Boolean),
  );
  const readings = (loose.length === count && tight.length !== count ? loose : tight).map(
    readNumber,
  );
  const numbers = readings.filter((reading) => "value" in reading);
  if (!numbers.length || numbers.length < readings.length)
    return { hint: "hint_shape", values: { count } };
  return compare(numbers, foreseen, wanted);
}

/** @param {string} code */
function canonical(code) {
  return tidy(code)
    .replaceAll(" ", "")
    .replace(/,\]/g, "]")
    .replace(/(?<![\w.])\d*\.\d+/g, (decimal) => String(Number(decimal)));
}

/**
 * @param {string} typed
 * @param {string[][]} foreseen each answer's spellings, the right answer first
 * @returns {Verdict}
 */
export function markCode(typed, foreseen) {
  if (typed.length > LONGEST_ANSWER) return TOO_LONG;
  const code = canonical(typed);
  if (!code) return { hint: "hint_gaps" };
  const spellings = foreseen.map((texts) => texts.map(canonical));
  const match = spellings.findIndex((texts) => texts.includes(code));
  const differsInCase = spellings[0].some((text) => text.toLowerCase() === code.toLowerCase());
  return match < 0 && differsInCase ? { hint: "hint_case" } : { match };
}
