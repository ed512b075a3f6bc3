// The parts of a board as SVG, in the units of `grid.js`. Their colours are in `board.css`.

import { svg } from "../dom.js";
import { COLUMN_LETTERS } from "./grid.js";

/** @import { Grid } from "./grid.js" */
/** @import { Color, Mark, Scene, Vertex } from "./types.js" */

/** The wood beyond the outer lines, which is wider on the two sides that hold the coordinates. */
const WIDE_MARGIN = 1.25;
const NARROW_MARGIN = 0.75;
const COORDINATE_OFFSET = 0.86;
const STONE_RADIUS = 0.48;
const STAR_RADIUS = 0.1;
/** Ownership that is less sure than this is not drawn. */
const FAINTEST_OWNERSHIP = 0.15;
const SURE_OWNERSHIP_SIDE = 0.46;
/** Browsers misplace or enlarge a font of under a pixel, so text is set large and scaled down. */
const TEXT_SCALE = 0.01;

/** @param {Grid} grid */
export function boardBounds(grid) {
  const margins = WIDE_MARGIN + NARROW_MARGIN;
  return { x: -WIDE_MARGIN, y: -WIDE_MARGIN, width: grid.width - 1 + margins, height: grid.height - 1 + margins };
}

/**
 * The wood, the lines, the star points and the coordinates.
 * @param {Grid} grid
 */
export function drawEmptyBoard(grid) {
  let lines = "";
  const coordinates = svg("g", { class: "coordinates" });
  for (let x = 0; x < grid.width; x++) {
    lines += `M${x} 0V${grid.height - 1}`;
    coordinates.append(drawText(COLUMN_LETTERS[x], x, -COORDINATE_OFFSET));
  }
  for (let y = 0; y < grid.height; y++) {
    lines += `M0 ${y}H${grid.width - 1}`;
    coordinates.append(drawText(String(grid.height - y), -COORDINATE_OFFSET, y));
  }
  return svg(
    "g",
    { "aria-hidden": true },
    svg("defs", {}, stoneShading("black"), stoneShading("white")),
    svg("rect", { class: "wood", rx: 0.2, ...boardBounds(grid) }),
    svg("path", { class: "lines", d: lines }),
    svg("rect", { class: "edge", width: grid.width - 1, height: grid.height - 1 }),
    ...grid.stars.map((star) => drawAt(grid, star, "star", svg("circle", { r: STAR_RADIUS }))),
    coordinates,
  );
}

/**
 * @param {string} text
 * @param {number} x
 * @param {number} y
 */
function drawText(text, x, y) {
  return svg("text", { transform: `translate(${x} ${y}) scale(${TEXT_SCALE})` }, text);
}

/** @param {Color} color */
function stoneShading(color) {
  const stops = [svg("stop", { offset: 0 }), svg("stop", { offset: 1 })];
  return svg("radialGradient", { id: `go-${color}-stone`, cx: 0.35, cy: 0.3, r: 0.7 }, ...stops);
}

/**
 * @param {Grid} grid
 * @param {Vertex} vertex
 * @param {string} classes
 * @param {SVGElement[]} parts Drawn around (0, 0).
 */
function drawAt(grid, vertex, classes, ...parts) {
  const { x, y } = grid.locate(vertex);
  return svg("g", { class: classes, "data-at": vertex, transform: `translate(${x} ${y})` }, ...parts);
}

/**
 * @param {Grid} grid
 * @param {Vertex} vertex
 * @param {Color} color
 * @param {"stone" | "trial" | "hover"} kind
 */
export function drawStone(grid, vertex, color, kind) {
  const body = svg("circle", { r: STONE_RADIUS, fill: `url(#go-${color}-stone)` });
  const shadow = svg("circle", { class: "shadow", cx: 0.04, cy: 0.06, r: STONE_RADIUS });
  return drawAt(grid, vertex, `${kind} ${color}`, shadow, body);
}

/**
 * The two lines through a point, which show where it is from under a finger.
 * @param {Grid} grid
 * @param {Vertex} vertex
 */
export function drawCrosshair(grid, vertex) {
  const { x, y } = grid.locate(vertex);
  return svg("path", { class: "crosshair", d: `M${x} 0V${grid.height - 1}M0 ${y}H${grid.width - 1}` });
}

/**
 * @param {Grid} grid
 * @param {Scene} scene
 */
export function drawScene(grid, { stones, ownership = [], marks = [] }) {
  const parts = [...stones].map(([vertex, color]) => drawStone(grid, vertex, color, "stone"));
  ownership.forEach((value, index) => {
    const vertex = grid.vertices[index];
    const owner = value > 0 ? "black" : "white";
    if (Math.abs(value) < FAINTEST_OWNERSHIP || stones.get(vertex) === owner) return;
    const side = SURE_OWNERSHIP_SIDE * Math.abs(value);
    const square = svg("rect", { x: -side / 2, y: -side / 2, width: side, height: side });
    parts.push(drawAt(grid, vertex, `owner ${owner}`, square));
  });
  for (const mark of marks) {
    const classes = `mark ${mark.shape} on-${stones.get(mark.at) ?? "wood"} ${mark.tone ?? ""}`;
    parts.push(drawAt(grid, mark.at, classes, ...markParts(mark)));
  }
  return parts;
}

/** @param {Mark} mark */
function markParts({ shape, text = "" }) {
  switch (shape) {
    case "circle":
      return [svg("circle", { r: 0.25 })];
    case "ring":
      return [svg("circle", { r: STONE_RADIUS })];
    case "triangle":
      return [svg("path", { d: "M0 -0.3L0.27 0.17H-0.27Z" })];
    case "label":
      return [drawText(text, 0, 0)];
    case "disc":
      return [svg("circle", { r: STONE_RADIUS }), drawText(text, 0, 0)];
  }
}
