// The keyboard, and the dialog that lists it.

import { button, el } from "./dom.js";

const SHOWN = {
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  " ": "Space",
  Escape: "Esc",
};

/** Each row is what it does, its keys, and a function of the key's index among them. */
function bindings(actions) {
  const either = (move) => (index) => move(index ? 1 : -1);
  const step = (size) => either((direction) => actions.step(size, direction));
  return [
    ["Previous or next card", ["ArrowLeft", "ArrowRight"], step("card")],
    ["Previous or next trick", ["ArrowUp", "ArrowDown"], step("trick")],
    ["Previous or next hand", ["[", "]"], step("hand")],
    ["Previous or next game", ["{", "}"], step("game")],
    [
      "Start or end of the hand",
      ["Home", "End"],
      (end) => actions.go({ order: end ? Infinity : 0 }),
    ],
    ["Play or pause", [" "], actions.togglePlay],
    ["Slower or faster", ["-", "+"], either(actions.changeSpeed)],
    ["See only what a seat knew", ["n", "e", "s", "w"], (index) => actions.watch("NESW"[index])],
    ["See all four hands", ["Escape"], () => actions.go({ seat: null })],
    ["Previous or next moment", ["M", "m"], either(actions.toMoment)],
    ["Previous or next graded move", ["G", "g"], either(actions.toGraded)],
    ["One table or both", ["b"], actions.toggleBoth],
    ["Previous or next difference", ["D", "d"], either(actions.toDifference)],
    ["Copy the debug command", ["c"], actions.copy],
    ["This list", ["?"], actions.help],
  ];
}

/** What a focused control needs for itself. A long note scrolls with Page Up and Page Down. */
const KEPT = [
  ["input", ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Home", "End"]],
  ["select", ["ArrowUp", "ArrowDown", "Home", "End", " "]],
  ["button, summary", [" "]],
];

function isForTheViewer(event, root) {
  const { target, key } = event;
  // AltGr, which some keyboards need for brackets, reports itself as Ctrl and Alt together.
  if (event.metaKey || event.ctrlKey !== event.altKey) return false;
  if (target.closest("dialog")) return false;
  if (!root.contains(target) && target.closest("input, select, textarea")) return false;
  return !KEPT.some(([controls, keys]) => keys.includes(key) && target.closest(controls));
}

/** A field gives every key back once a choice is made in it, by the pointer or with Enter. */
function releaseFields(root) {
  let isPointing = false;
  root.addEventListener("pointerdown", () => (isPointing = true));
  root.addEventListener("keydown", () => (isPointing = false));
  root.addEventListener("keyup", ({ key, target }) => {
    if (key === "Enter" && target.matches("input")) target.blur();
  });
  root.addEventListener("change", ({ target }) => isPointing && target.blur());
}

export function listenToKeys(root, actions) {
  const rows = bindings(actions);
  releaseFields(root);
  document.addEventListener("keydown", (event) => {
    const row = rows.find(([, keys]) => keys.includes(event.key));
    if (!row || !isForTheViewer(event, root)) return;
    event.preventDefault();
    row[2](row[1].indexOf(event.key));
  });

  const line = ([what, keys]) => [
    el(
      "dt",
      {},
      keys.map((key) => [el("kbd", {}, SHOWN[key] ?? key), " "]),
    ),
    el("dd", {}, what),
  ];
  const close = button({ onclick: () => dialog.close() }, "Close");
  const dialog = el(
    "dialog",
    { class: "v-box v-help", "aria-label": "Keys" },
    el("div", { class: "v-head" }, el("h2", {}, "Keys"), close),
    el("dl", {}, rows.map(line)),
  );
  return dialog;
}
