// Where the reader is in a review, and the same as a URL's fragment such as `#move=217&side=black`.

/** @import { Move, Side } from "./types.js" */

/**
 * @typedef {object} Place
 * @property {number} move The number of the move shown, as the record counts; 0 is the start.
 * @property {Move | null} line The first move of the line that is shown in the place of a mistake.
 * @property {number} step How many moves of that line are on the board.
 * @property {Side} side
 * @property {boolean} quiz
 * @property {boolean} territory
 */

/**
 * What cannot be read is left at its default.
 * @param {string} fragment
 * @returns {Place}
 */
export function parsePlace(fragment) {
  const fields = new URLSearchParams(fragment.replace(/^#/, ""));
  const side = fields.get("side");
  return {
    move: Number.parseInt(fields.get("move") ?? "", 10) || 0,
    line: fields.get("line"),
    step: Number.parseInt(fields.get("step") ?? "", 10) || 1,
    side: side === "black" || side === "white" ? side : "both",
    quiz: fields.get("quiz") === "1",
    territory: fields.get("territory") === "1",
  };
}

/** @param {Place} place */
export function formatPlace({ move, line, step, side, quiz, territory }) {
  const fields = new URLSearchParams({ move: String(move) });
  if (line) {
    fields.set("line", line);
    fields.set("step", String(step));
  }
  if (side !== "both") fields.set("side", side);
  if (quiz) fields.set("quiz", "1");
  if (territory) fields.set("territory", "1");
  return `#${fields}`;
}
