// Near spellings: by edits, by sound, and by the keys that were pressed.

/**
 * Edits from one word to the other, a swap of neighbours counting once. Past `limit` it gives up.
 * @param {string} a
 * @param {string} b
 * @param {number} limit
 */
export function distance(a, b, limit) {
  if (Math.abs(a.length - b.length) > limit) return Infinity;
  /** @type {number[]} */
  let before = [];
  let above = [];
  for (let j = 0; j <= b.length; j++) above.push(j);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    let least = i;
    for (let j = 1; j <= b.length; j++) {
      const change = above[j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1);
      const isSwap = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      const swap = isSwap ? before[j - 2] + 1 : Infinity;
      row.push(Math.min(above[j] + 1, row[j - 1] + 1, change, swap));
      least = Math.min(least, row[j]);
    }
    if (least > limit) return Infinity;
    [before, above] = [above, row];
  }
  return above[b.length] > limit ? Infinity : above[b.length];
}

/**
 * How many edits a word of this length can take and still be recognised.
 * @param {string} word
 */
export const forgivable = (word) => Math.min(3, Math.floor(word.length / 4));

// Letters that sound alike, or that Thai spellings of English words use in each other's place.
const SOUNDS = new Map(
  Object.entries({
    k: "กขฃคฅฆ",
    n: "งณน",
    c: "จฉชฌ",
    s: "ซศษส",
    t: "ฎฏฐฑฒดตถทธ",
    p: "บปผพภ",
    f: "ฝฟ",
    m: "ม",
    y: "ญย",
    l: "รลฬฤ",
    w: "ว",
    h: "หฮ",
    a: "ะัาำ",
    i: "ิีไใ",
    u: "ึืุู",
    e: "เแ",
    o: "โอ",
  }).flatMap(([sound, letters]) => Array.from(letters, (letter) => [letter, sound])),
);

/** @param {string} sounds */
const undoubled = (sounds) => sounds.replace(/(.)\1+/g, "$1");

/**
 * How Thai sounds, roughly: no tones, no vowel lengths and no silent letters.
 * @param {string} thai
 */
export function sound(thai) {
  return undoubled(Array.from(thai.replace(/.ิ?์/g, ""), (x) => SOUNDS.get(x) ?? "").join(""));
}

/**
 * How an English word sounds to a Thai ear, in the letters that `sound` gives.
 * @param {string} word
 */
export function spoken(word) {
  const sounds = word
    .replace(/ph/g, "f")
    .replace(/th|d/g, "t")
    .replace(/[cs]h|[ts]ion?|j|ge(?=$|n)/g, (letters) => (letters.endsWith("n") ? "Can" : "C"))
    .replace(/c(?=[eiy])|z/g, "s")
    .replace(/x/g, "ks")
    .replace(/ng/g, "n")
    .replace(/[cgq]/g, "k")
    .replace(/[bvry]/g, (letter) => ({ b: "p", v: "w", y: "i" })[letter] ?? "l");
  return undoubled(sounds.toLowerCase());
}

/**
 * What a loanword keeps as it crosses over.
 * @param {string} sounds
 */
export const consonants = (sounds) => undoubled(sounds.replace(/[aeiouy]/g, ""));

const LETTER_NAMES =
  "เอ บี ซี ดี อี เอฟ จี เอช ไอ เจ เค แอล เอ็ม เอ็น โอ พี คิว อาร์ เอส ที ยู วี ดับเบิลยู เอ็กซ์ วาย แซด".split(" ");
const LETTER_NAME = new RegExp([...LETTER_NAMES].sort().reverse().join("|"), "g");

/**
 * The English letters that Thai reads out one by one, as วีจีจี does.
 * @param {string} thai
 */
export const spelledOut = (thai) =>
  thai.replace(LETTER_NAME, (name) => String.fromCharCode(97 + LETTER_NAMES.indexOf(name)));

const QWERTY = "1234567890-=qwertyuiop[]asdfghjkl;'zxcvbnm,./_QWERTYUIOPASDFGHJKLZXCVBNM";
const KEDMANEE = 'ๅ/-ภถุึคตจขชๆไำพะัีรนยบลฟหกดเ้่าสวงผปแอิืทมใฝ๘๐"ฎฑธํ๊ณฯญฤฆฏโฌ็๋ษศ()ฉฮฺ์?';

/**
 * What the same keys would have typed on the other keyboard layout.
 * @param {string} typed
 */
export function otherLayout(typed) {
  const [from, to] = /[ก-๛]/.test(typed) ? [KEDMANEE, QWERTY] : [QWERTY, KEDMANEE];
  return Array.from(typed, (key) => to[from.indexOf(key)] ?? key).join("");
}
