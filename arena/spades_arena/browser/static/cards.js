// Drawing cards. A card is named as in a replay: rank then suit, such as "AS" or "TD".

import { courtFigure } from "./courts.js";
import { el, svg } from "./dom.js";
import { pip, suitSign } from "./suits.js";
import { cardName } from "./words.js";

const TURNED = { transform: "rotate(180 50 70)" };
const sides = (...rows) =>
  rows.flatMap((y) => [
    [36, y],
    [64, y],
  ]);
const middle = (...rows) => rows.map((y) => [50, y]);

const PIPS = {
  2: middle(32, 108),
  3: middle(32, 70, 108),
  4: sides(32, 108),
  5: [...sides(32, 108), ...middle(70)],
  6: sides(32, 70, 108),
  7: [...sides(32, 70, 108), ...middle(51)],
  8: [...sides(32, 70, 108), ...middle(51, 89)],
  9: [...sides(28, 56, 84, 112), ...middle(70)],
  T: [...sides(28, 56, 84, 112), ...middle(42, 98)],
};

const drawn = new Map();

function once(name, draw) {
  if (!drawn.has(name)) drawn.set(name, draw());
  return drawn.get(name).cloneNode(true);
}

function sheet(kind, ...children) {
  return svg(
    "svg",
    { class: ["v-card", kind], viewBox: "0 0 100 140", "aria-hidden": "true" },
    svg("rect", { class: "v-paper", x: 0.5, y: 0.5, width: 99, height: 139, rx: 8 }),
    children,
  );
}

function corner(rank, suit, isExtraTrump) {
  const ten = rank === "T" && { textLength: 22, lengthAdjust: "spacingAndGlyphs" };
  return [
    svg("text", { x: 13.5, y: 27, ...ten }, ten ? "10" : rank),
    pip(suit, 13.5, 42, 18),
    isExtraTrump &&
      svg(
        "g",
        { class: "v-suit-S" },
        svg("circle", { class: "v-paint-gold", cx: 13.5, cy: 66, r: 10.5 }),
        pip("S", 13.5, 65.5, 14),
      ),
  ];
}

function centre(rank, suit) {
  if (rank in PIPS) return PIPS[rank].map(([x, y]) => pip(suit, x, y, 21, y > 70));
  if (rank === "A") {
    const rings = suit === "S" ? [30, 33] : [];
    return [
      rings.map((r) => svg("circle", { class: "v-ring", cx: 50, cy: 70, r })),
      pip(suit, 50, 69, 44),
    ];
  }
  const half = () => [courtFigure(rank), pip(suit, 31, 44, 8)];
  return [
    svg("rect", { class: "v-panel", x: 25, y: 10, width: 50, height: 120, rx: 3 }),
    svg("g", {}, half()),
    svg("g", TURNED, half()),
    svg("path", { class: "v-paint-gold", d: "M25 68.5H75V71.5H25Z" }),
  ];
}

/** An extra trump is a card that the rules count as a spade. It wears one under its index. */
export function cardFace(card, extraTrumps) {
  const [rank, suit] = card;
  const index = () => corner(rank, suit, extraTrumps.includes(card));
  return once(card, () => {
    const face = sheet(`v-suit-${suit}`, centre(rank, suit), index(), svg("g", TURNED, index()));
    face.dataset.card = card;
    return face;
  });
}

export function cardBack() {
  return once("back", () => {
    const diamond = (n) => `M${18 + (n % 5) * 16} ${14 + Math.floor(n / 5) * 16}l8 8l-8 8l-8-8z`;
    const lattice = Array.from({ length: 35 }, (_, n) => diamond(n)).join("");
    return sheet(
      "v-back",
      svg("rect", { class: "v-ground", x: 6, y: 6, width: 88, height: 128, rx: 4 }),
      svg("path", { class: "v-ring", d: lattice }),
      svg("circle", { class: "v-ground v-ring", cx: 50, cy: 70, r: 20 }),
      pip("S", 50, 69, 24),
    );
  });
}

/** A card within a line of text. */
export function cardChip(card, state) {
  const [rank, suit] = card;
  return el(
    "span",
    { class: ["v-chip", `v-suit-${suit}`, state], role: "img", "aria-label": cardName(card) },
    rank === "T" ? "10" : rank,
    suitSign(suit),
  );
}
