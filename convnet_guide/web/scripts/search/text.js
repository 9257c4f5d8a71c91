// Pages and queries pass through the same folding, so that however a thing is typed, it matches.

export const THAI = /[ก-๎]/;

/** @param {string} words */
const setOf = (words) => new Set(words.split(/\s+/));

/** Words that ask the question, and say nothing of its subject. */
export const STOP_WORDS = setOf(`
  a about all an and are as at be between by can define definition did difference different do doe
  does explain explained for from get go goes has have how i if in into is it its me mean meaning
  much my need of on or should than that the their then there this to use used using versus vs was
  we what when where which who why will with work would you your
  กัน กับ การ กี่ ก็ ของ ครับ ควร ความ คะ คือ ค่ะ จะ จาก จึง ช่วย ซึ่ง ด้วย ตอน ต่าง ต่างกัน ต้อง ถึง ถ้า ทำ
  ทำไม ทำงาน ที่ นั้น นี้ บ้าง มา มี มั้ย มัน ยัง ยังไง ระหว่าง วิธี ว่า หน่อย หมาย หมายความ หมายถึง หรือ
  อธิบาย อยาก อยู่ อย่าง อย่างไร อะไร เป็น เพราะ เพื่อ เมื่อ เรา เลย เท่า เท่าไร เท่าไหร่ เท่าใด เอา แตก
  แตกต่าง แบบ แล้ว และ ใช้ ใด ใน ให้ ไง ได้ ไป ไร ไว้ ไหน ไหม ไหร่ ไม่
`);

/** Words that say what kind of answer is wanted, and little of which lesson has it. */
export const VAGUE_WORDS = setOf(`
  calculat comput exampl find formula many number one step two way
  ขั้นตอน คำนวณ คิด ค่า ดู ตัว ตัวอย่าง ทั้ง ทั้งหมด ทาง สอง สูตร หลัง หา อัน เดียว แค่ แต่ละ
`);

/** Everyday words for one thing. The subject's own synonyms are in docs/glossary.toml. */
export const EVERYDAY = [
  "สุนัข หมา",
  "ภาพ รูป",
  "ทำนาย ทาย",
  "พบ เจอ",
  "เร็ว ไว",
  "imag photo pictur",
].map(setOf);

/**
 * Enough to bring plurals and verb forms together; it need not be a word.
 * @param {string} word
 */
function stem(word) {
  if (word.length < 4 || /\d/.test(word) || STOP_WORDS.has(word)) return word;
  return word
    .replace(/ies$/, "y")
    .replace(/(ss|x|ch|sh|bias)es$|([sui]s|bias)$|s$/, "$1$2")
    .replace(/(...)iz(?=e|ing|ation)/, "$1is")
    .replace(/(....)(?:ing|ed|e)$|(...at)ion$/, "$1$2")
    .replace(/(...)isat$/, "$1is")
    .replace(/(..)([pdtgnl])\2$/, "$1$2");
}

/**
 * Lower-case words and runs of Thai, with one space between them.
 * @param {string} text
 */
export function fold(text) {
  const cleaned = text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\u200b-\u200d\ufeff\u00adๆ]|['’]s\b/g, "")
    .replace(/[๐-๙]/g, (digit) => String(digit.charCodeAt(0) - 0xe50))
    .replace(/\u0e4d([่-๋]?)า/g, "$1ำ")
    .replace(/ำ([่-๋])/g, "$1ำ")
    .replace(/([่-๋])([ัิ-ู])/g, "$2$1")
    .replace(/([ัิ-ู็-์])\1+/g, "$1")
    .replace(/เเ/g, "แ")
    .replace(/(^|[^\d,.])(\d{1,3}(?:,\d{3})+)(?!\d)/g, (_, lead, x) => lead + x.replaceAll(",", ""))
    .replace(/(\d)(?: ?x ?(?=\d)|x\b)/g, "$1 ")
    .replace(/(^|[^\w.])\.(?=\d)/g, (_, lead) => `${lead}0.`)
    .replace(/(\.\d*[1-9])0+(?!\d)/g, "$1");
  const words = cleaned.match(/\d+\.\d+|[a-z\d]+|[ก-๎]+|[α-ω]/g) ?? [];
  return words.map(stem).join(" ");
}
