// A Go board that shows a scene and takes a stone by mouse, finger or keyboard. It knows no rules.
//
// A stone is placed in two steps, since a finger covers several points. The first click puts it
// down on trial. A click elsewhere moves it, and a second click on it confirms it. With the
// keyboard the arrows move it, Enter confirms it and Escape takes it back.

import { html, setAttributes, setChildren, svg } from "../dom.js";
import { boardBounds, drawCrosshair, drawEmptyBoard, drawScene, drawStone } from "./drawing.js";
import { Grid } from "./grid.js";

/** @import { BoardListeners, Scene, Shape, Vertex } from "./types.js" */

/** @type {Record<string, {x: number, y: number} | undefined>} */
const ARROW_STEPS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
const KEYBOARD_HELP = "The arrow keys choose a point, Enter confirms it, and Escape takes it back.";

export class Board {
  #listeners;
  #picture;
  #sceneLayer = svg("g");
  #inputLayer = svg("g");
  #announcer = html("span", { class: "go-unseen", "aria-live": "polite" });
  /** @type {Scene} */
  #scene = { stones: new Map(), description: "" };
  /** @type {Vertex | null} The point chosen, which the keyboard may also move over a stone. */
  #cursor = null;
  /** @type {Vertex | null} */
  #hovered = null;

  /**
   * @param {Shape} shape
   * @param {BoardListeners} listeners
   */
  constructor(shape, listeners = {}) {
    this.grid = new Grid(shape);
    this.#listeners = listeners;
    const { x, y, width, height } = boardBounds(this.grid);
    const layers = [drawEmptyBoard(this.grid), this.#sceneLayer, this.#inputLayer];
    this.#picture = svg("svg", { viewBox: `${x} ${y} ${width} ${height}` }, ...layers);
    /** The board fits itself into whatever size this is given. */
    this.element = html("div", { class: "go-board" }, this.#picture, this.#announcer);
    this.element.style.setProperty("--board-ratio", String(width / height));

    this.#picture.addEventListener("click", (event) => this.#click(event));
    this.#picture.addEventListener("keydown", (event) => this.#press(event));
    this.#picture.addEventListener("pointerleave", () => this.#hover(null));
    this.#picture.addEventListener("pointermove", (event) => {
      if (event.pointerType === "mouse") this.#hover(this.#vertexUnder(event));
    });
  }

  /**
   * Replaces all that is shown, the stone on trial too.
   * @param {Scene} scene
   */
  show(scene) {
    this.#scene = scene;
    this.#cursor = null;
    this.#announcer.textContent = "";
    setAttributes(this.#picture, {
      role: scene.toPlace ? "application" : "img",
      tabindex: scene.toPlace ? 0 : -1,
      "aria-label": scene.toPlace ? `${scene.description} ${KEYBOARD_HELP}` : scene.description,
    });
    setChildren(this.#sceneLayer, ...drawScene(this.grid, scene));
    this.#drawInput();
  }

  /** The point of the stone that waits to be confirmed. */
  get trial() {
    return this.#cursor && !this.#scene.stones.has(this.#cursor) ? this.#cursor : null;
  }

  confirm() {
    const vertex = this.trial;
    if (!vertex) return;
    this.takeBack();
    this.#listeners.onPlace?.(vertex);
  }

  takeBack() {
    this.#moveCursor(null);
  }

  focus() {
    this.#picture.focus({ preventScroll: true });
  }

  /** @param {MouseEvent} event */
  #click(event) {
    const vertex = this.#vertexUnder(event);
    if (!vertex) return;
    if (!this.#scene.toPlace) this.#listeners.onPick?.(vertex);
    else if (vertex === this.trial) this.confirm();
    else if (!this.#scene.stones.has(vertex)) this.#moveCursor(vertex);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (!this.#scene.toPlace || event.altKey || event.ctrlKey || event.metaKey) return;
    const step = ARROW_STEPS[event.key];
    if (step) this.#stepCursor(step);
    else if (event.key === "Enter" || event.key === " ") this.confirm();
    else if (event.key === "Escape") this.takeBack();
    else return;
    event.preventDefault();
  }

  /** @param {{x: number, y: number}} step */
  #stepCursor(step) {
    const { grid } = this;
    if (!this.#cursor) {
      this.#moveCursor(grid.vertexNear((grid.width - 1) / 2, (grid.height - 1) / 2));
      return;
    }
    const { x, y } = grid.locate(this.#cursor);
    this.#moveCursor(grid.vertexNear(x + step.x, y + step.y) ?? this.#cursor);
  }

  /** @param {Vertex | null} vertex */
  #moveCursor(vertex) {
    this.#cursor = vertex;
    this.#announcer.textContent = vertex && `${vertex}, ${this.#scene.stones.get(vertex) ?? "empty"}`;
    this.#drawInput();
    this.#listeners.onTrial?.(this.trial);
  }

  /** @param {Vertex | null} vertex */
  #hover(vertex) {
    if (vertex === this.#hovered) return;
    this.#hovered = vertex;
    this.#drawInput();
  }

  #drawInput() {
    const { toPlace, stones } = this.#scene;
    this.#inputLayer.replaceChildren();
    if (!toPlace) return;
    if (this.#hovered && !stones.has(this.#hovered)) {
      this.#inputLayer.append(drawStone(this.grid, this.#hovered, toPlace, "hover"));
    }
    if (this.#cursor) this.#inputLayer.append(drawCrosshair(this.grid, this.#cursor));
    if (this.trial) this.#inputLayer.append(drawStone(this.grid, this.trial, toPlace, "trial"));
  }

  /** @param {MouseEvent} event */
  #vertexUnder(event) {
    const fromScreen = this.#picture.getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(fromScreen);
    return this.grid.vertexNear(x, y);
  }
}
