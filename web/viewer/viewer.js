// The viewer of a review. It puts the parts together, and redraws them when the session changes.
// The address bar, storage and the document's keys are left to its host.

import { Board } from "../board/board.js";
import { html } from "../dom.js";
import { Card } from "./card.js";
import { Navigation, pressKey, Switches } from "./controls.js";
import { drawAbout, drawSummary, Heading } from "./facts.js";
import { Graph } from "./graph.js";
import { MistakeList } from "./list.js";
import { sceneOf } from "./scene.js";
import { Session } from "./session.js";

/** @import { Vertex } from "../board/types.js" */
/** @import { Place } from "./place.js" */
/** @import { Progress } from "./quiz.js" */
/** @import { Review } from "./types.js" */

/**
 * @typedef {object} ViewerOptions
 * @property {Place} place Where to open.
 * @property {Progress} [progress] The quiz's, as `onChange` last gave it.
 * @property {(place: Place, progress: Progress) => void} [onChange]
 */

export class Viewer {
  #session;
  #board;
  #card;
  #parts;

  /**
   * @param {Review} review
   * @param {ViewerOptions} options
   */
  constructor(review, { place, progress, onChange }) {
    const session = new Session(review, place, progress, () => {
      this.#draw();
      onChange?.(session.place, session.quiz.progress);
    });
    this.#session = session;
    this.#board = new Board(review.board, {
      onPick: (vertex) => this.#pick(vertex),
      onTrial: () => this.#card.drawActions(),
      onPlace: (vertex) => session.answer(vertex),
    });
    this.#card = new Card(session, this.#board);
    const heading = new Heading(session);
    const navigation = new Navigation(session);
    const graph = review.isProblem ? null : new Graph(session);
    const switches = new Switches(session, () => this.#turnToBoard());
    const list = new MistakeList(session, () => this.#turnToBoard());
    this.#parts = [heading, navigation, this.#card, graph, switches, list];

    const lists = [list.element, drawSummary(review), drawAbout(review)];
    this.element = html(
      "div",
      { class: "go-viewer" },
      heading.element,
      html("div", { class: "table" }, this.#board.element, navigation.element),
      this.#card.element,
      graph?.element ?? null,
      switches.element,
      html("div", { class: "lists", tabindex: 0, role: "group", "aria-label": "Findings" }, ...lists),
    );
    this.#draw();
  }

  /** @param {Place} place */
  goTo(place) {
    this.#session.change(place);
  }

  /** @param {KeyboardEvent} event */
  handleKey(event) {
    pressKey(this.#session, event);
  }

  #draw() {
    this.#board.show(sceneOf(this.#session, this.#board.grid));
    for (const part of this.#parts) part?.draw();
  }

  /**
   * A click on a marked choice starts its line, and each further click plays the next move.
   * @param {Vertex} vertex
   */
  #pick(vertex) {
    const session = this.#session;
    if (session.line) session.step(1);
    else if (session.choices.some(({ choice }) => choice.move === vertex)) session.change({ line: vertex, step: 1 });
  }

  /** On a narrow screen the list is far below the board. */
  #turnToBoard() {
    const isInSight = [this.#board, this.#card].every(({ element }) => element.getBoundingClientRect().top >= 0);
    if (!isInSight) this.element.scrollIntoView();
    this.#card.element.scrollIntoView({ block: "nearest" });
    if (this.#session.isAsking) this.#board.focus();
  }
}
