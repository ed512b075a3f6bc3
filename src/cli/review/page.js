"use strict";
const byId = (id) => document.getElementById(id);
const { width, height, black, white, details, positions, mistakes } = JSON.parse(byId("data").textContent);
const COLUMNS = "ABCDEFGHJKLMNOPQRSTUVWXYZ";
const GRAPH = { left: 8, width: 484, middle: 90, reach: 74 };
const lastMove = positions.length - 1;
const widestLead = Math.ceil(Math.max(5, ...positions.map((position) => Math.abs(position.lead))) / 5) * 5;
let current = 0;

function shape(parent, name, attributes, text = "") {
  const element = document.createElementNS(parent.namespaceURI, name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.textContent = text;
  parent.append(element);
}

function ring(board, vertex, r, stroke) {
  if (vertex === "pass") return;
  const [cx, cy] = [COLUMNS.indexOf(vertex[0]), height - Number(vertex.slice(1))];
  shape(board, "circle", { cx, cy, r, stroke, fill: "none", "stroke-width": 0.12 });
}

function drawBoard({ stones, owners, move }) {
  const board = byId("board");
  board.replaceChildren();
  shape(board, "rect", { x: -1.3, y: -1.3, width: width + 1.1, height: height + 1.1, rx: 0.15, fill: "#dcb468" });
  const line = (d) => shape(board, "path", { d, stroke: "#5a4520", "stroke-width": 0.035 });
  for (let column = 0; column < width; column++) {
    line(`M${column} 0V${height - 1}`);
    shape(board, "text", { x: column, y: -0.87 }, COLUMNS[column]);
  }
  for (let row = 0; row < height; row++) {
    line(`M0 ${row}H${width - 1}`);
    shape(board, "text", { x: -0.87, y: row }, height - row);
  }
  [...stones].forEach((symbol, index) => {
    const [cx, cy] = [index % width, Math.floor(index / width)];
    const stone = { X: 1, O: -1 }[symbol];
    const owner = (owners.charCodeAt(index) - "k".charCodeAt(0)) / 10;
    const fill = (side) => (side > 0 ? "#1b1b1b" : "#fafafa");
    if (symbol === "+") shape(board, "circle", { cx, cy, r: 0.1, fill: "#5a4520" });
    if (stone) shape(board, "circle", { cx, cy, r: 0.47, fill: fill(stone), stroke: "#333", "stroke-width": 0.03, class: "stone" });
    if (byId("ownership").checked && Math.abs(owner) > 0.15 && Math.sign(owner) !== stone) {
      const side = 0.42 * Math.abs(owner);
      shape(board, "rect", { x: cx - side / 2, y: cy - side / 2, width: side, height: side, fill: fill(owner), opacity: 0.8, class: "owner" });
    }
  });
  if (move) ring(board, move.played, 0.25, "#d22");
  if (move?.loss >= 1) ring(board, move.better, 0.4, "#0a8a2a");
}

function drawGraph() {
  const graph = byId("graph");
  const x = (number) => GRAPH.left + (GRAPH.width * number) / lastMove;
  const y = (number) => GRAPH.middle - (GRAPH.reach * positions[number].lead) / widestLead;
  const curve = positions.map((_, number) => `${x(number)},${y(number)}`).join(" ");
  graph.replaceChildren();
  shape(graph, "polygon", { points: `${x(0)},${GRAPH.middle} ${curve} ${x(lastMove)},${GRAPH.middle}`, fill: "#4a80c044" });
  shape(graph, "path", { d: `M${GRAPH.left} ${GRAPH.middle}h${GRAPH.width}`, stroke: "#888" });
  shape(graph, "polyline", { points: curve, fill: "none", stroke: "#4a80c0", "stroke-width": 2 });
  for (const number of mistakes) shape(graph, "circle", { cx: x(number), cy: y(number), r: 3.5, fill: "#d22" });
  shape(graph, "path", { d: `M${x(current)} 0V180`, stroke: "currentcolor" });
  shape(graph, "text", { x: 14, y: 14 }, `Black +${widestLead}`);
  shape(graph, "text", { x: 14, y: 174 }, `White +${widestLead}`);
}

function describe(index) {
  const { number, color, played, better, loss } = positions[index].move;
  return `Move ${number}: ${color} ${played}` + (loss >= 1 ? ` loses ${loss.toFixed(1)} points; ${better} is better` : "");
}

function show(number) {
  current = Math.max(0, Math.min(lastMove, number));
  const { lead, winRate, comment } = positions[current];
  const standing = `${lead >= 0 ? "Black" : "White"} leads by ${Math.abs(lead).toFixed(1)}; Black wins ${winRate}%`;
  byId("status").textContent = `${current ? describe(current) : "The start of the game"}\n${standing}`;
  byId("comment").textContent = comment ?? "";
  byId("mistakes").querySelectorAll("button").forEach((button, rank) => button.setAttribute("aria-current", mistakes[rank] === current));
  drawBoard(positions[current]);
  drawGraph();
}

function followPointer(event) {
  if (!event.buttons) return;
  const box = byId("graph").getBoundingClientRect();
  show(Math.round(((((event.clientX - box.left) / box.width) * 500 - GRAPH.left) / GRAPH.width) * lastMove));
}

document.title = byId("players").textContent = `${black} against ${white}`;
byId("details").textContent = details.join(" · ");
byId("board").setAttribute("viewBox", `-1.3 -1.3 ${width + 1.1} ${height + 1.1}`);
for (const number of mistakes) {
  const button = byId("mistakes").appendChild(document.createElement("li")).appendChild(document.createElement("button"));
  button.textContent = describe(number);
  button.onclick = () => show(number);
}
const steps = { first: () => 0, previous: () => current - 1, next: () => current + 1, last: () => lastMove };
const keys = { Home: "first", ArrowLeft: "previous", ArrowRight: "next", End: "last" };
for (const [id, target] of Object.entries(steps)) byId(id).onclick = () => show(target());
byId("ownership").onchange = () => show(current);
byId("graph").onpointerdown = byId("graph").onpointermove = followPointer;
document.onkeydown = (event) => {
  if (!keys[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  show(steps[keys[event.key]]());
};
show(mistakes[0] ?? 0);
