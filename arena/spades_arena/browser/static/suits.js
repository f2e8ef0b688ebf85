// The four suits, each drawn in a square of 100 around the origin.

import { svg } from "./dom.js";

const leaf = (x, y) => `M${x - 22} ${y}a22 22 0 1 1 44 0a22 22 0 1 1-44 0`;

const OUTLINES = {
  S: "M0-50C10-30 44-12 44 12C44 36 14 40 4 22C5 36 9 44 17 50H-17C-9 44-5 36-4 22C-14 40-44 36-44 12C-44-12-10-30 0-50Z",
  H: "M0 48C-8 30-46 6-46-20C-46-50-8-54 0-24C8-54 46-50 46-20C46 6 8 30 0 48Z",
  D: "M0-52Q17-23 40 0Q17 23 0 52Q-17 23-40 0Q-17-23 0-52Z",
  C: `${leaf(0, -28)}${leaf(-26, 11)}${leaf(26, 11)}M0-14L12 4L4 14C4 34 9 44 17 50H-17C-9 44-4 34-4 14L-12 4Z`,
};

export function pip(suit, x, y, size, upsideDown = false) {
  const transform = `translate(${x} ${y}) scale(${(upsideDown ? -size : size) / 100})`;
  return svg("path", { class: "v-pip", d: OUTLINES[suit], transform });
}

/** A suit as large as the text around it. */
export function suitSign(suit) {
  const attributes = { class: "v-sign", viewBox: "-52 -52 104 104", "aria-hidden": "true" };
  return svg("svg", attributes, pip(suit, 0, 0, 100));
}
