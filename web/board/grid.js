// Where the points lie. The unit is the distance between two lines, and (0, 0) is the top left point.

/** @import { Shape, Vertex } from "./types.js" */

export const COLUMN_LETTERS = "ABCDEFGHJKLMNOPQRSTUVWXYZ";

export class Grid {
  /** @param {Shape} shape */
  constructor({ width, height, stars }) {
    this.width = width;
    this.height = height;
    this.stars = stars;
    /** @type {Vertex[]} In reading order. */
    this.vertices = [];
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) this.vertices.push(`${COLUMN_LETTERS[x]}${height - y}`);
    }
  }

  /** @param {Vertex} vertex */
  locate(vertex) {
    return { x: COLUMN_LETTERS.indexOf(vertex[0]), y: this.height - Number(vertex.slice(1)) };
  }

  /**
   * The nearest point; null off the board.
   * @param {number} x
   * @param {number} y
   */
  vertexNear(x, y) {
    const column = Math.round(x);
    const row = Math.round(y);
    const isOnBoard = column >= 0 && column < this.width && row >= 0 && row < this.height;
    return isOnBoard ? this.vertices[row * this.width + column] : null;
  }
}
