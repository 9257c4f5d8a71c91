// Cuts a query into words, and works out which of the guide's words each was meant to be.

import { writtenOut } from "./shorthand.js";
import { consonants, distance, forgivable, otherLayout, spoken } from "./spelling.js";
import { EVERYDAY, phraseOf, THAI, VAGUE_WORDS } from "./text.js";
import { ThaiSpeller } from "./thai-speller.js";

const MOST_COMPLETIONS = 6;
/** A word no longer than this is one edit from many others. */
const SHORT = 5;

export class Speller {
  /** @param {import("./corpus.js").Corpus} corpus */
  constructor(corpus) {
    const { glossary } = corpus.index;
    const { fold, stem, stopWords } = corpus.text;
    this.corpus = corpus;
    this.fold = fold;
    this.concepts = corpus.concepts;
    /** @type {Map<string, string>} as "gradcam" is */
    this.runTogether = new Map(
      [...this.concepts.keys()]
        .filter((name) => name.includes(" ") && !THAI.test(name))
        .map((name) => /** @type {const} */ ([stem(name.replaceAll(" ", "")), name]))
        .filter(([word]) => !this.concepts.has(word)),
    );
    const inNames = [...this.concepts.keys(), ...this.runTogether.keys()].flatMap((x) =>
      x.split(" "),
    );
    const isWord = (/** @type {string} */ x) => !THAI.test(x) || this.concepts.has(x);
    const byUse = corpus.words
      .map((word) => ({ word, spread: corpus.spread(word) }))
      .sort((a, b) => b.spread - a.spread)
      .map(({ word }) => word);
    const everyday = [VAGUE_WORDS, ...EVERYDAY].flatMap((group) => [...group]);
    // Glossary names come first, so that they win a tie between two corrections.
    this.words = [...new Set([...inNames.filter(isWord), ...byUse, ...everyday])];
    this.known = new Set([...this.words, ...stopWords]);
    this.spellings = [
      ...this.words.filter((word) => /^[a-z]/.test(word)),
      ...corpus.index.spellings,
    ];
    this.nameWords = [
      ...new Set(glossary.flatMap((c) => c.names.join(" ").match(/[a-z]{4,}/g) ?? [])),
    ];
    /** @type {ThaiSpeller | undefined} */
    this.thaiSpeller = undefined;
  }

  /** Made only when it is first needed, which brings an English query's result sooner. */
  get thai() {
    this.thaiSpeller ??= new ThaiSpeller(this.corpus, this.known);
    return this.thaiSpeller;
  }

  /**
   * The query's words, folded, and spelled as the guide spells them.
   * @param {string} query
   */
  wordsOf(query) {
    const typed = query.split(/\s+/).map((chunk) => this.onRightLayout(chunk));
    const { spellingsIn, stem } = this.corpus.text;
    const spelt = spellingsIn(writtenOut(typed.join(" "), this.corpus));
    const unstemmed = new Map(spelt.map((word) => [stem(word), word]));
    const runs = this.rejoined(phraseOf(spelt.map(stem)).split(" ").filter(Boolean));
    const words = runs
      .flatMap((run, at) =>
        THAI.test(run)
          ? this.thai.wordsOf(run)
          : this.respelled(runs, at, unstemmed.get(run) ?? run),
      )
      .flatMap((word) => this.runTogether.get(word)?.split(" ") ?? word);
    return this.withVersions(words);
  }

  /**
   * Joins a name, in either script, to its version, where the guide has them as one word.
   * @param {string[]} words
   */
  withVersions(words) {
    /** @type {string[]} */
    const joined = [];
    for (const [at, word] of words.entries()) {
      const last = joined.at(-1) ?? "";
      // A bare number that other words follow may be counting them, as in "YOLO 9 anchors".
      const isLast = words.slice(at + 1).every((x) => this.corpus.text.stopWords.has(x));
      const [, number] = (isLast ? /^v?(\d+)$/ : /^v(\d+)$/).exec(word) ?? [];
      const names = number ? (this.concepts.get(last)?.names.map(this.fold) ?? [last]) : [];
      const whole = names
        .flatMap((name) => [`${name}v${number}`, name + number])
        .find((x) => /^[a-z]{3}/.test(x) && this.known.has(x) && !this.mostlyApart(x));
      if (whole) joined.splice(-1, 1, whole);
      else joined.push(word);
    }
    return joined;
  }

  /**
   * A name and its number, if the guide mostly parts them: Darknet-53, though a file is darknet53.
   * @param {string} word
   */
  mostlyApart(word) {
    const [, ...parts] = /^([a-z]{2,})(\d+)$/.exec(word) ?? [];
    const isApart = this.corpus.spread(parts.join(" ")) > this.corpus.spread(word);
    return isApart || (!this.known.has(word) && this.known.has(parts[0])) ? parts : undefined;
  }

  /** @param {string} chunk */
  onRightLayout(chunk) {
    const [asTyped, swapped] = [this.fold(chunk), this.fold(otherLayout(chunk))];
    /** @param {string} text */
    const reads = (text) =>
      text
        .split(" ")
        .flatMap((run) => (THAI.test(run) ? this.thai.asWritten(run) : run))
        .every((word) => this.known.has(word));
    const looksTyped = THAI.test(swapped) || /^[\w.()-]+$/.test(otherLayout(chunk));
    if (!/[a-zก-๎]/.test(asTyped) || swapped.length < 2 || !looksTyped) return chunk;
    if (reads(asTyped)) return chunk;
    const isNearly = !THAI.test(swapped) && swapped.length > 5 && this.nearestLatin([swapped]);
    return reads(swapped) || isNearly ? otherLayout(chunk) : chunk;
  }

  /**
   * Closes up "yolo v3" and "heat map", where the guide writes one word.
   * @param {string[]} runs
   */
  rejoined(runs) {
    /** @type {string[]} */
    const joined = [];
    for (const [at, run] of runs.entries()) {
      const last = joined.at(-1) ?? "";
      const closed = this.fold(last + run);
      const isOneWord =
        /^[a-z]/.test(last) && !this.corpus.text.stopWords.has(last) && this.known.has(closed);
      const startsAShape = /^\d+ \d/.test(`${run} ${runs[at + 1]}`);
      // "early stopping" is asked for more often than the class EarlyStopping.
      const isMeantApart = () =>
        this.corpus.has(`${last} ${run}`) ||
        this.corpus.linesWith(last, run) > this.corpus.linesWith(closed);
      if (isOneWord && !startsAShape && closed !== last && !isMeantApart()) {
        joined.splice(-1, 1, closed);
      } else joined.push(run);
    }
    return joined;
  }

  /**
   * @param {string[]} runs
   * @param {number} at
   * @param {string} typed that run before it was stemmed
   */
  respelled(runs, at, typed) {
    const word = runs[at];
    const apart = this.mostlyApart(word);
    if (apart) return apart;
    if (this.known.has(word) || !/^[a-z]/.test(word)) return [word];
    const inPhrase = this.endingAPhrase(runs, at);
    if (inPhrase) return [inPhrase];
    const [completed] = this.completions(word);
    const isLast = at === runs.length - 1; // the reader may still be typing it
    if (completed && (isLast || word.length >= SHORT)) return [isLast ? word : completed];
    for (let cut = 3; cut < word.length - 2; cut++) {
      const halves = this.fold(`${word.slice(0, cut)} ${word.slice(cut)}`).split(" ");
      const isPhrase =
        this.corpus.has(halves.join(" ")) ||
        this.corpus.linesWith(...halves) > 1 ||
        this.runTogether.has(halves[1]);
      if (this.known.has(halves[0]) && isPhrase) return halves;
    }
    return [this.nearestLatin([typed, word]) ?? this.soundingLike(word) ?? word];
  }

  /**
   * The word, one edit away, that makes a phrase of the guide with those before it: "grad cma".
   * @param {string[]} runs
   * @param {number} at
   */
  endingAPhrase(runs, at) {
    const before = [1, 2].map((count) => runs.slice(0, at).slice(-count).join(" "));
    return this.words.find(
      (other) =>
        other.length > 2 &&
        distance(runs[at], other, 1) <= 1 &&
        before.some((words) => this.corpus.has(`${words} ${other}`)),
    );
  }

  /**
   * The word of a glossary name that was spelled by ear, as "anker" is.
   * @param {string} word
   */
  soundingLike(word) {
    const heard = spoken(word);
    if (consonants(heard).length < 3) return undefined; // too many words would sound like it
    /** @param {string} sounds */
    const isAlike = (sounds) =>
      consonants(sounds) === consonants(heard) &&
      distance(sounds, heard, forgivable(word)) <= forgivable(word);
    const found = this.nameWords.find((name) =>
      [name, name.replace("ch", "k")].map(spoken).some(isAlike),
    );
    return found && this.fold(found);
  }

  /** @param {string[]} forms of one word, since a slip in its ending changes how it is stemmed */
  nearestLatin(forms) {
    const [typed] = forms;
    // A short word is more likely another word than a typo, unless it is for one that readers ask.
    const isLikely = (/** @type {string} */ other) =>
      typed.length > SHORT ||
      (other[0] === typed[0] && this.corpus.linesWith(this.fold(other)) > 0);
    for (let edits = 1; edits <= forgivable(typed); edits++) {
      const found = this.spellings.find(
        (other) => forms.some((form) => distance(form, other, edits) <= edits) && isLikely(other),
      );
      if (found) return this.known.has(found) ? found : this.fold(found);
    }
    const sorted = (/** @type {string} */ word) => [...word].sort().join("");
    const isSwapped = (/** @type {string} */ name) => sorted(name) === sorted(typed);
    return typed.length === 3 ? [...this.concepts.keys()].find(isSwapped) : undefined; // "nsm"
  }

  /** @param {string} start */
  completions(start) {
    return this.words.filter((word) => word.startsWith(start)).slice(0, MOST_COMPLETIONS);
  }
}
