// What a place shows, from the API: `answer` for the rings, `words`, and the kanji's `entry`. Each may be missing.

import { get, post } from "../api.js";
import { withGlyphs } from "./glyph.js";
import { amount, filters } from "./place.js";

const MOST_WORDS = 100;
const NO_KANJI_FOUND = ["unknown-character", "wrong-language", "no-match"];

export const foundNoKanji = (problem) => NO_KANJI_FOUND.includes(problem?.code);

/** Whether the query described a shape, rather than giving a word, a meaning or a reading. */
export const isByShape = (answer) => ["character", "combination"].includes(answer?.kind);

export async function load(place) {
  const wanted = { ...filters(place), k: amount(place), glyphs: true };
  if (!place.q) {
    if (place.strokes.length === 0) return {};
    return { answer: withGlyphs(await post("/api/kanji/drawing", { ...wanted, strokes: place.strokes })) };
  }
  const similar = (q) => get("/api/kanji/similar", { ...wanted, q, metric: place.metric }).then(withGlyphs);
  const [{ typed, words }, picked] = await Promise.all([lookUp(place, similar), place.pick && similar(place.pick)]);
  if (!typed) return { words };
  const answer = picked ? { ...picked, kind: typed.kind, choices: typed.choices } : typed;
  return { answer, words, entry: place.entry && withGlyphs(await get("/api/kanji/entry", { q: answer.query })) };
}

/** The kanji and the words for what was typed. It is a problem only if there are neither. */
async function lookUp({ q, before, walk }, similar) {
  const isPassingThrough = walk.length > 0 && !before;
  const [kanji, found] = await Promise.allSettled([similar(q), isPassingThrough ? [] : findWords(before + q)]);
  const words = found.value ?? [];
  if (kanji.value) {
    // Someone who is describing a shape wants no guesses at a word.
    const isWanted = ({ match }) => match === "exact" && q === kanji.value.like.join(" ");
    return { typed: kanji.value, words: isByShape(kanji.value) && !before ? words.filter(isWanted) : words };
  }
  if (words.length === 0 || !foundNoKanji(kanji.reason)) {
    if (found.reason?.code === "only-wildcards" && q.length > 1) throw found.reason;
    if (kanji.reason.code === "no-match") kanji.reason.message = `No word matches. ${kanji.reason.message}`;
    throw kanji.reason;
  }
  // "tabemashita" is no kanji's reading, but the word that it finds has kanji.
  const { word } = words[0];
  const typed = /\p{Script=Han}/u.test(word) && (await similar(word).catch(() => null));
  return { typed: typed && { ...typed, kind: "word" }, words };
}

let latest = {};

/** Narrowing the kanji keeps the query, so its words are fetched only once. */
async function findWords(q) {
  if (latest.query !== q) latest = await get("/api/words", { q, limit: MOST_WORDS });
  return latest.words;
}
