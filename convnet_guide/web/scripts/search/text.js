// Folds a query as the build folded the pages, so that however a thing is typed, it matches.

/**
 * @typedef {{cleaning: string[][], stemming: string[][], word: string, stemmed: string,
 *   compound: string, stopWords: string[]}} Rules from outputs/search/words.py
 * @typedef {[RegExp, string][]} Rewrites
 */

export const THAI = /[ก-๎]/;

/** @param {string} words */
const setOf = (words) => new Set(words.trim().split(/\s+/));

/** Words that say what kind of answer is wanted, and little of which lesson has it. */
export const VAGUE_WORDS = setOf(`
  calculat comput exampl find formula many number one step two way why
  ขั้น คำนวณ คิด ค่า ดู ตัว ตัวอย่าง ทั้ง ทั้งหมด ทาง ทำไม สอง สูตร หลัง หา อัน เดียว แค่ แต่ละ
`);

/** Asking words that want more of a term than what it means. */
export const BEYOND_MEANING = setOf(`
  can for if need should use used when where which
  กี่ ต้อง ถ้า ปะ ป่ะ ป่าว มั้ย เท่าไหร่ ใช้ ไว้ ไหน ไหม ไม่มี
`);

/**
 * Everyday words for one thing, folded, one group to a line. Thai readers mix the two languages.
 * The subject's own synonyms are in docs/glossary.toml.
 */
export const EVERYDAY = `
  what whats wat wht wut
  อะไร ไร อะรัย รัย อาราย
  mean meaning means define definition หมายถึง แปลว่า หมาย
  why whys ทำไม ทำมัย ไม
  how hows ยังไง อย่างไร ไง ยังงัย งัย ทำไง
  where wheres which ไหน ตรงไหน มาไง
  vs versus diff difference different compar ต่าง ต่างกัน แตกต่าง เทียบ เปรียบเทียบ
  no not t dont doesnt cant isnt wont without
  ไหม มั้ย มั๊ย ไม๊ มะ ปะ ป่ะ ป่าว ปล่าว เปล่า หรอ เหรอ หรา รึ
  เท่าไหร่ เท่าไร เท่าใด เท่ารัย ไหร่ กี่
  lecturer prof professor teacher อาจารย์ จารย์ จาร อจ ผู้สอน
  highlight emphasis stress เน้น ไฮไลต์
  practic practis drill quiz ฝึก
  code python implement โค้ด
  formula equat สูตร สมการ
  exampl ตัวอย่าง
  calculat comput คำนวณ คิด
  step ขั้น สเต็ป
  summary สรุป
  error เออเรอร์
  imag photo pictur ภาพ รูป
  object วัตถุ ออบเจกต์
  cel ช่อง เซลล์
  window หน้าต่าง วินโดว์
  corner มุม
  pixel พิกเซล
  size ขนาด ไซซ์ ไซส์
  scal สเกล
  scor คะแนน สกอร์
  หัว head
  array อาร์เรย์
  comma คอมมา จุลภาค ลูกน้ำ
  column คอลัมน์
  row แถว
  width กว้าง
  area พื้นที่
  averag เฉลี่ย
  crop ครอป
  text ข้อความ
  edge ขอบ
  pattern ลวดลาย ลาย
  block บล็อก
  duplicat ซ้ำ
  total รวม
  curv กราฟ
  lab แล็บ
  exam สอบ ข้อสอบ
  sklearn scikit
  add บวก แอด
  fast ฟาสต์
  soft ซอฟต์
  same เซม
  โครงสร้าง สถาปัตยกรรม architectur structur
  dog สุนัข หมา
  ทำนาย ทาย
  พบ เจอ
  เร็ว ไว
  เยอะ มาก
  แปลง เปลี่ยน แทน
  ป้อน ส่ง ใส่
  ตัด ทิ้ง กำจัด
  ว่าง ว่างเปล่า blank empty
  convert replac turn
  count many number
  นับ จำนวน
  0 zero ศูนย์
  1 one หนึ่ง นึง
  2 two สอง
  3 thre สาม
  4 four สี่
  v1 yolov1
  v2 yolov2
  v3 yolov3
  big larg huge
  smal tiny เล็ก จิ๋ว
  plot draw display visualis วาด พล็อต
  choos pick select
  remov delet drop discard
`
  .trim()
  .split("\n")
  .map(setOf);

/** @type {(pairs: string[][]) => Rewrites} */
const compiled = (pairs) => pairs.map(([pattern, to]) => [new RegExp(pattern, "g"), to]);

/** @type {(text: string, rewrites: Rewrites) => string} */
const rewritten = (text, rewrites) => rewrites.reduce((x, rule) => x.replace(...rule), text);

/** @param {Rules} rules */
export function folding(rules) {
  const [cleaning, stemming] = [rules.cleaning, rules.stemming].map(compiled);
  const [word, stemmed] = [new RegExp(rules.word, "g"), new RegExp(rules.stemmed)];
  const stopWords = new Set(rules.stopWords);
  /** @param {string} text */
  const clean = (text) => rewritten(text.normalize("NFKC").toLowerCase(), cleaning);
  /** @param {string} x */
  const stem = (x) => (stemmed.test(x) && !stopWords.has(x) ? rewritten(x, stemming) : x);
  /** @type {(text: string) => string[]} Words and runs of Thai. */
  const spellingsIn = (text) => clean(text).match(word) ?? [];
  /** @param {string} text */
  const fold = (text) => spellingsIn(text).map(stem).join(" ");
  return { clean, spellingsIn, stem, fold, stopWords, compound: new RegExp(rules.compound, "gi") };
}

/** @param {string[]} words */
export const phraseOf = (words) => words.join(" ").replace(/([ก-๎]) (?=[ก-๎])/g, "$1");
