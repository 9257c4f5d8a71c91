// Writes out what a reader typed in a hurry: short forms, versions, and numbers in groups.

const COUNTING = [
  "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen",
  "หนึ่ง สอง สาม สี่ ห้า หก เจ็ด แปด เก้า สิบ สิบเอ็ด สิบสอง สิบสาม สิบสี่ สิบห้า",
  "วัน ทู ทรี โฟร์ ไฟว์",
  "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth",
  "แรก",
];
const NUMBERS = new Map(COUNTING.flatMap((words) => words.split(" ").map((x, at) => [x, at + 1])));
/** A pattern for any number word. */
export const SPELLED = [...NUMBERS.keys()].sort((a, b) => b.length - a.length).join("|");
/** @param {string} typed digits, or a number word */
export const numberOf = (typed) => NUMBERS.get(typed) ?? Number(typed);

const VERSION = new RegExp(
  `(?:\\b(?:version|ver|v)|วี|เวอร์?ชั่?น|รุ่น)(?:ที่)?[ .]?(\\d+|${SPELLED})(?![a-z\\d])`,
  "g",
);
const GROUPED_DIGITS = /\b[1-9]\d{0,2}(?:[ .']\d{3})+\b/g;
const DRAWN_OUT = /([a-zก-๎])\1{2,}/g;
const THAI_LAUGHTER = /([ก-๎]) ?5{3,}\+?/g;

const SHORT_FORMS = new Map(
  Object.entries({
    acc: "accuracy",
    algo: "algorithm",
    arch: "architecture",
    avg: "average",
    "b/w": "between",
    bn: "batch norm",
    calc: "calculate",
    conf: "confidence",
    coords: "coordinates",
    eqn: "formula",
    eval: "evaluate",
    func: "function",
    grads: "gradients",
    img: "image",
    imgs: "images",
    init: "initialisation",
    lr: "learning rate",
    num: "number",
    obj: "object",
    pic: "picture",
    pics: "pictures",
    pred: "prediction",
    prob: "probability",
    seg: "segmentation",
    thresh: "threshold",
    tmr: "tomorrow",
    tmrw: "tomorrow",
    val: "validation",
    viz: "visualise",
    "w/": "with",
    "w/o": "without",
  }),
);

/**
 * @param {string} query
 * @param {import("./corpus.js").Corpus} corpus
 */
export function writtenOut(query, corpus) {
  const { clean, fold } = corpus.text;
  return clean(query)
    .replace(DRAWN_OUT, "$1")
    .replace(THAI_LAUGHTER, "$1")
    .replace(/\bhow 2\b/, "how to")
    .replace(/\b(how|what|where|which|who|why) tf\b|^tf (?=is|are)/, "$1 ") // not TensorFlow here
    .replace(/\bthe (?:point|purpose) of\b/, "for")
    .replace(/\bhow many (?=param|weight)/, "count ")
    .replace(/(?:มี)?กี่ ?(?=param|weight|พาราม)/, " นับ ")
    .replace(/^y (?=[a-z]{2})/, "why ")
    .replace(/([a-z]{2}) [nr] (?=[a-z]{2})(?!cnn)/g, "$1 ") // "and" and "are"
    .replace(/(\d) ?(?:by|คูณ) ?(?=\d)/g, "$1x")
    .replace(/\b([1-4])[ -]([a-z]+)/g, (typed, digit, noun) => {
      const spelled = `${COUNTING[0].split(" ")[digit - 1]} ${noun}`;
      return corpus.spread(fold(spelled)) > corpus.spread(fold(typed)) ? spelled : typed;
    })
    .replace(/[^\s?,]+/g, (word) => SHORT_FORMS.get(word) ?? word)
    .replace(/\byolo(?=\d)/g, "yolo v")
    .replace(VERSION, (_, number) => ` v${numberOf(number)} `)
    .replace(GROUPED_DIGITS, (groups) => {
      const whole = groups.replace(/\D/g, "");
      return corpus.has(whole) && !corpus.has(groups) ? whole : groups;
    });
}
