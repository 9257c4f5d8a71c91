// Reads a run of Thai as the guide's words, though it is misspelt or spells English by ear.

import { consonants, distance, forgivable, sound, spelledOut, spoken } from "./spelling.js";
import { THAI } from "./text.js";
import { thaiWords } from "./thai.js";

/** @typedef {import("./thai.js").Reading} Reading */

/** What each kind of guess costs, where a known word costs about one, and what an edit adds. */
const COST = { initials: 1.1, name: 1.2, respelt: 1.7, loanword: 1.4, edit: 0.9, vowel: 0.4 };
const STOP_WORD = 0.7;
/** With fewer sounds or consonants than this, too many words would sound alike. */
const FEWEST = 3;

/** @type {<Item>(items: Item[], keyOf: (item: Item) => string) => Map<string, Item[]>} */
function grouped(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

export class ThaiSpeller {
  /**
   * @param {import("./corpus.js").Corpus} corpus
   * @param {Set<string>} known every word, likeliest first
   */
  constructor(corpus, known) {
    const { fold, stopWords } = corpus.text;
    this.known = known;
    this.names = corpus.concepts;
    const thai = [...known].filter((word) => word.length > 1 && THAI.test(word));
    /** @param {string} word a common one is the likelier reading */
    const costOf = (word) =>
      stopWords.has(word) ? STOP_WORD : 1 - Math.log(1 + corpus.spread(word)) / 25;
    this.readings = new Map(thai.map((word) => [word, { word, cost: costOf(word) }]));
    const heard = thai.filter((x) => !stopWords.has(x)).map((word) => [sound(word), word]);
    this.bySound = grouped(heard, ([sounds]) => sounds[0]);
    const english = [...known, ...corpus.index.spellings].filter(
      (x) => /^[a-z]+$/.test(x) && !stopWords.has(x),
    );
    this.byConsonants = grouped(english, (word) => consonants(spoken(word)));
    this.fold = fold;
  }

  /** @param {string} run */
  asWritten(run) {
    return thaiWords(run, (piece) => this.readings.get(piece));
  }

  /** @param {string} run */
  wordsOf(run) {
    // A name with a silent letter is a loanword, and may be the start of a longer one.
    const isSure = (/** @type {string} */ piece) =>
      this.readings.has(piece) && !(this.names.has(piece) && piece.includes("์"));
    const sure = this.asWritten(run).flatMap((piece) => Array(piece.length).fill(isSure(piece)));
    return thaiWords(run, (piece, start) => {
      const isInDoubt = sure.slice(start, start + piece.length).includes(false);
      return this.readings.get(piece) ?? this.guess(piece, isInDoubt);
    });
  }

  /**
   * @param {string} piece
   * @param {boolean} isInDoubt it holds something that is no word of the guide
   * @returns {Reading | undefined}
   */
  guess(piece, isInDoubt) {
    const initials = spelledOut(piece);
    if (initials.length >= FEWEST ? this.known.has(initials) : this.names.has(initials)) {
      return { word: initials, cost: COST.initials };
    }
    const guesses = [
      ...this.soundingLike(piece, isInDoubt),
      ...(isInDoubt ? this.loanwords(piece) : []),
    ];
    return guesses.sort((a, b) => a.cost - b.cost)[0];
  }

  /**
   * Only a glossary name may be spelled any way that sounds right.
   * @param {string} piece
   * @param {boolean} isInDoubt
   */
  *soundingLike(piece, isInDoubt) {
    const heard = sound(piece);
    const least = isInDoubt ? FEWEST : 2 * FEWEST;
    for (const [sounds, word] of heard.length < least ? [] : (this.bySound.get(heard[0]) ?? [])) {
      if (this.names.has(word)) {
        const edits = distance(heard, sounds, isInDoubt ? forgivable(heard.slice(1)) : 0);
        if (edits < Infinity) yield { word, cost: COST.name + COST.edit * edits };
      } else if (isInDoubt && sounds === heard) yield { word, cost: COST.respelt };
      else if (isInDoubt && word.length > 4 && distance(piece, word, 1) <= 1) {
        yield { word, cost: COST.respelt + COST.edit };
      }
    }
  }

  /**
   * The English words that Thai letters may spell: with the same consonants, and vowels near enough.
   * @param {string} piece
   */
  *loanwords(piece) {
    const inOrder = piece.replace(/([เ-ไ])(.)/g, "$2$1"); // these vowels are written first
    for (const heard of [sound(inOrder.replaceAll("์", "")), sound(inOrder)]) {
      const skeleton = consonants(heard);
      for (const word of skeleton.length < FEWEST ? [] : (this.byConsonants.get(skeleton) ?? [])) {
        const edits = distance(heard, spoken(word), skeleton.length > FEWEST ? skeleton.length : 1);
        if (edits < Infinity)
          yield { word: this.fold(word), cost: COST.loanword + COST.vowel * edits };
      }
    }
  }
}
