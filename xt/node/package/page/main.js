import * as uses from "./uses.js";

globalThis.uses = uses;
document.body.className = "ready";
