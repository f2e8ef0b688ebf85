// From presses to a move. A move cannot be undone, so a press that may have been meant for something
// else does nothing: the keys start each turn with no choice, and the pointer waits a moment.

const SETTLING_MS = 350;
const STEPS = { ArrowLeft: -1, ArrowRight: 1 };
const WORDS = { 0: "nil", "blind-nil": "blind", look: "look" };

const game = document.getElementById("game");
let typed = "";
let settling;

export const options = () => [...game.querySelectorAll("[data-move]:not([aria-disabled=true])")];

/** Call it when new buttons appear. Until the pointer has rested, the style sheet keeps it off them. */
export function settle() {
  game.classList.add("is-settling");
  clearTimeout(settling);
  settling = setTimeout(() => game.classList.remove("is-settling"), SETTLING_MS);
}

/** All that may be typed for a move: its number, the start of its word, or a rank and then a suit. */
function spellings(move) {
  const [, rank, suit] = /^(.)([cdhs])$/.exec(move.toLowerCase()) ?? [];
  if (rank) return (rank === "t" ? ["t", "10"] : [rank]).flatMap((each) => [each, each + suit]);
  const word = WORDS[move] ?? "";
  return [move, ...[...word].map((_, n) => word.slice(0, n + 1))];
}

/** The whole text counts, so 14 is neither 1 nor 4. */
function type(text, say) {
  typed = text;
  if (!options().length) return;
  const named = options().filter((option) => spellings(option.dataset.move).includes(typed));
  document.activeElement.blur();
  if (named.length === 1) named[0].focus();
  else if (!typed) say();
  else if (named.length) say(`You typed ${typed.toUpperCase()}. Add its suit: S, H, D or C.`);
  else say(`You typed ${typed.toUpperCase()}, which is no move now. Esc clears it.`);
}

function onKey(event, say, hint) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const [key, all] = [event.key.toLowerCase(), options()];
  const step = STEPS[event.key];
  const awaitsSuit = /^([2-9tjqka]|10)$/.test(typed) && all.some((each) => each.matches(".held"));
  if (step && all.length) {
    const at = all.indexOf(document.activeElement);
    typed = "";
    all.at((at < 0 ? Math.min(step, 0) : at + step) % all.length).focus();
    event.preventDefault();
  } else if (key === "backspace") type(typed.slice(0, -1), say);
  else if (key === "escape") type("", say);
  else if (key === "enter" || key === " " || key === "tab") {
    typed = "";
    if (event.repeat && key !== "tab") event.preventDefault();
  } else if (event.repeat || key.length > 1) return;
  else if (key === "h" && !awaitsSuit) {
    type("", say);
    hint();
  } else type((typed + key).slice(0, 8), say);
}

/** `say` shows some words, or with none the turn's own. */
export function listen(say, hint) {
  document.addEventListener("keydown", (event) => onKey(event, say, hint));
  game.addEventListener("pointerdown", () => {
    typed = "";
    if (game.classList.contains("is-settling")) settle();
  });
  // The second half of a double click, however slow, belongs to whatever took the first.
  function dropRepeated(event) {
    if (event.detail < 2 || !event.target.closest("button")) return;
    event.preventDefault();
    event.stopPropagation();
  }
  for (const name of ["mousedown", "click"]) game.addEventListener(name, dropRepeated, true);
}
