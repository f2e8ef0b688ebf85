// The buttons that step and play.

import { button, el, fill, svg } from "./dom.js";
import { STEPS, clamp } from "./position.js";

const SPEEDS = [0.5, 1, 2, 4, 8];
const BEAT_MS = 800;

// Each points forward, and the style sheet mirrors it.
const ICONS = {
  card: "M9 5l7 7-7 7",
  trick: "M5 5l7 7-7 7M13 5l7 7-7 7",
  hand: "M6 5l7 7-7 7M18 5v14",
  game: "M3 5l7 7-7 7M10 5l7 7-7 7M21 5v14",
  play: "M8 5l11 7-11 7z",
  pause: "M7 5h3v14H7zM14 5h3v14h-3z",
};

const icon = (name) =>
  svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: ICONS[name] }));

export function createTransport(actions) {
  let view, timer;
  let isPlaying = false;

  const sizes = Object.keys(STEPS);
  const steps = [
    ...sizes.toReversed().map((size) => [size, -1]),
    ...sizes.map((size) => [size, 1]),
  ];
  const buttons = steps.map(([size, direction]) =>
    button(
      {
        class: direction < 0 && "is-back",
        "aria-label": `${direction < 0 ? "Previous" : "Next"} ${size}`,
        onclick: () => actions.step(size, direction),
      },
      icon(size),
      el("small", {}, size),
    ),
  );
  const play = button({ class: "v-play primary", onclick: () => setPlaying(!isPlaying) });
  const speed = el(
    "select",
    { "aria-label": "Speed", onchange: schedule },
    SPEEDS.map((value) => el("option", { value }, `${value}×`)),
  );
  speed.value = 1;
  const node = el(
    "div",
    { class: "v-transport", role: "group", "aria-label": "Steps" },
    buttons.toSpliced(sizes.length, 0, play),
    speed,
  );

  function schedule() {
    clearTimeout(timer);
    if (!isPlaying) return;
    if (!STEPS.card(view, 1)) return setPlaying(false);
    const { card, at } = view.frame;
    const beats = at === "score" ? 4 : card === 4 || card === 0 ? 2 : 1;
    timer = setTimeout(actions.advance, (beats * BEAT_MS) / speed.value);
  }

  function setPlaying(value) {
    isPlaying = value;
    play.setAttribute("aria-label", value ? "Pause" : "Play");
    fill(play, icon(value ? "pause" : "play"));
    schedule();
  }

  setPlaying(false);
  return {
    node,
    pause: () => setPlaying(false),
    toggle: () => view && setPlaying(!isPlaying),
    changeSpeed(by) {
      speed.selectedIndex = clamp(speed.selectedIndex + by, 0, SPEEDS.length - 1);
      schedule();
    },
    update(next) {
      view = next;
      // Not `disabled`, which would drop the focus of someone who has pressed to the end.
      steps.forEach(([size, direction], n) =>
        buttons[n].setAttribute("aria-disabled", !STEPS[size](view, direction)),
      );
      schedule();
    },
  };
}
