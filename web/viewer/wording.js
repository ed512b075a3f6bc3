// The phrases that several parts of the viewer share.

/** @import { Color } from "../board/types.js" */
/** @import { Outlook, PlayedMove } from "./types.js" */

/** @type {Record<Color, string>} */
export const COLOR_NAMES = { black: "Black", white: "White" };

/** @param {number} loss */
export function points(loss) {
  return `${loss.toFixed(1)} points`;
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {PlayedMove} move */
export function moveTitle({ number, color, played }) {
  return `Move ${number}: ${COLOR_NAMES[color]} ${played === "pass" ? "passes" : played}`;
}

/** @param {Outlook} outlook */
export function outlookSentence({ lead, fate }) {
  if (lead === undefined) return fate ?? "";
  if (lead === 0) return "The game is even.";
  return `${lead > 0 ? "Black" : "White"} leads by ${Math.abs(lead).toFixed(1)}.`;
}
