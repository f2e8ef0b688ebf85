// What lies on the felt: its corners, a seat's plate, and a move in the middle.

import { el, spoken } from "./dom.js";
import { suitSign } from "./suits.js";

/** `broken` says that spades are, or is false while they are not. */
export function corners(where, stage, broken) {
  return [
    el("p", { class: "v-where" }, el("small", {}, `${where} `), stage && el("b", {}, stage)),
    stage &&
      el(
        "p",
        { class: ["v-spades", broken && "is-broken"] },
        suitSign("S"),
        el("span", {}, broken || "Spades not broken"),
      ),
  ];
}

/** What is written on a seat's plate. */
export function plateText(name, bot, { bid, tricks, deals }) {
  const figure = (label, value) =>
    el("span", { class: "v-figure" }, el("small", {}, `${label} `), el("b", {}, value), " ");
  return [
    el(
      "span",
      { class: "v-who" },
      el("b", {}, `${name} `, deals && el("span", { class: "v-dealer" }, "D", spoken("ealer "))),
      bot && el("small", {}, `${bot} `),
    ),
    figure("bid", bid ?? "–"),
    figure("took", tricks),
  ];
}

/** A card or a bid, in front of its seat. Each of `tags` is a class and a word. */
export function placed({ seat, label, states, tags }, piece, ...badges) {
  const tag = ([kind, text]) => el("span", { class: ["v-tag", kind] }, text);
  return el(
    "div",
    { class: ["v-move", ...states], "data-seat": seat, role: "img", "aria-label": label },
    piece,
    el("span", { class: "v-tags" }, tags.map(tag)),
    badges,
  );
}
