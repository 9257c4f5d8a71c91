// Reads numbers and lists as people type and paste them. Nothing is ever evaluated.

/**
 * @typedef {{value: number, places: number}} Reading a fraction has infinitely many places
 * @typedef {{hint: string, values?: Record<string, number>}} Hint why it can't be read, for `say`
 */

const DECIMAL = /^([+-]?)(\d*)(?:\.(\d*))?(?:e([+-]?\d{1,2}))?$/i;
const GROUPED = /^[+-]?[1-9]\d{0,2}([, _]\d{3})+(\.\d*)?$/;
const TIMES = /^[x×] ?(?=[\d.]+$)| ?(?:[x×]|times|เท่า)$/i;
// What questions count. Not any word, or "2 million" would be read as 2.
const COUNTED =
  /(\d) ?(?:ตัว|ค่า|กรอบ|ช่อง|ชิ้น|ภาพ|หน้าต่าง|พิกเซล|boxes|px|(?:param|parameter|value|channel|window|pixel)s?)(?![^ ,)])/gi;
/**
 * Units that change what a number means. `size` compares those that measure the same thing.
 * @type {Record<string, {of: string, size: number, written: RegExp}>}
 */
const UNITS = {
  ms: { of: "time", size: 1, written: /^(?:ms|msecs?|milliseconds?|มิลลิวินาที)$/i },
  s: { of: "time", size: 1e3, written: /^(?:s|secs?|seconds?|วินาที|วิ)$/i },
  min: { of: "time", size: 6e4, written: /^(?:mins?|minutes?|นาที)$/i },
  h: { of: "time", size: 3.6e6, written: /^(?:h|hrs?|hours?|ชั่วโมง|ชม)$/i },
  fps: { of: "rate", size: 1, written: /^(?:fps|frames per second|(?:ภาพ|เฟรม)ต่อวินาที)$/i },
};
const NUMBER_AND_WORDS = /^(.*\d) ?(\p{L}[\p{L}\p{M} ]*)\.?$/u;
const BATCH_AXIS = /^\s*(?:none|batch(?:_size)?|[mnb?])\s*[,x×*\s]/i;

/** One spelling for each digit, minus sign and space. @param {string} typed */
export const plainSigns = (typed) =>
  typed
    .replace(/[๐-๙]/g, (digit) => String(digit.charCodeAt(0) - 0xe50))
    .replace(/[\u200b-\u200f\ufeff]/g, "")
    .replace(/[−–—‐]/g, "-")
    .replace(/\s+/g, " ")
    .trim();

/** Likewise for powers, fractions and slashes. @param {string} typed */
export const tidy = (typed) =>
  plainSigns(
    typed
      .replace(/[⁰¹²³⁴-⁹]/g, "^$&") // or 13² would be read as 132
      .replace(/([\d๐-๙])\s*([¼-¾⅐-⅞])/g, "$1+$2")
      .normalize("NFKC"),
  ).replace(/[⁄÷]/g, "/");

/**
 * Without the words and signs that people put round an answer.
 * @param {string} typed
 */
const bare = (typed) =>
  tidy(typed)
    .replace(/^(?:[=≈~]|ประมาณ) ?/, "")
    .replace(/^ร้อยละ(.+)/, "$1%")
    .replace(/เปอร์เซ็นต์|percent/gi, "%")
    .replace(COUNTED, "$1");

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
  const places = (parts[3] ?? "").length - Number(parts[4] ?? 0);
  return { value: Number(parts[0]) || 0, places }; // -0 is 0
}

/**
 * A whole number, decimal, fraction or percentage, or a ratio such as 10x.
 * @param {string} typed
 * @returns {Reading | Hint}
 */
export function readNumber(typed) {
  if (!tidy(typed)) return { hint: "hint_empty" };
  const text = bare(typed).replace(TIMES, "");
  const isPercent = text.endsWith("%");
  const parts = (isPercent ? text.slice(0, -1) : text).split("/").map(readDecimal);
  const [top, bottom] = parts;
  if ("hint" in top) return top;
  if (bottom && "hint" in bottom) return bottom;
  if (parts.length > 2 || bottom?.value === 0) return { hint: "hint_number" };
  const { value, places } = bottom ? { value: top.value / bottom.value, places: Infinity } : top;
  if (!Number.isFinite(value)) return { hint: "hint_number" };
  if (!isPercent) return { value, places };
  return { value: Number((value / 100).toPrecision(15)), places: places + 2 };
}

/**
 * A number in the unit that is wanted. One in another unit is converted or, if it can't be, refused.
 * @param {string} typed
 * @param {string} [unit] a key of UNITS, or none for a plain number
 * @returns {Reading | Hint}
 */
export function readQuantity(typed, unit = "") {
  const [, digits, words = ""] = NUMBER_AND_WORDS.exec(tidy(typed)) ?? [];
  const [from, to] = [Object.values(UNITS).find(({ written }) => written.test(words)), UNITS[unit]];
  const reading = readNumber(from ? digits : typed);
  if ("hint" in reading || !(from || (to && words))) return reading;
  if (!from || from.of !== to?.of) return { hint: to ? `hint_in_${unit}` : "hint_no_unit" };
  const factor = from.size / to.size;
  return {
    value: Number((reading.value * factor).toPrecision(15)),
    places: reading.places - Math.ceil(Math.log10(factor)),
  };
}

/**
 * A shape, vector or box, with or without brackets, and without the batch axis that Keras prints.
 * A comma may separate numbers or thousands: `count` settles which, and is not enforced.
 * @param {string} typed
 * @param {number} [count] how many numbers are expected
 * @returns {Reading[] | Hint}
 */
export function readList(typed, count) {
  const text = bare(typed)
    .replace(/[()[\]{}|]/g, " ")
    .replace(BATCH_AXIS, "")
    .replace(/ ?\/ ?/g, "/")
    .replace(/- /g, "-")
    .replace(/ %/g, "%");
  const [loose, tight] = [/[x×*;\s]+|,\s|,\s*$/i, /[x×*;,\s]+/i].map((by) =>
    text.split(by).filter(Boolean),
  );
  const hasThousands = count ? loose.length === count : /[x×\t]|,0\d\d\b/i.test(typed.trim());
  const readings = (hasThousands ? loose : tight).map(readNumber);
  if (!readings.length) return { hint: tidy(typed) ? "hint_number" : "hint_empty" };
  return readings.find((each) => "hint" in each) ?? readings.filter((each) => "value" in each);
}
