// Draws a position's cards, and edits its line by mouse. The server holds all the rules.

import { cardChip, cardFace } from "../viewer/cards.js";
import { button, el, spoken } from "../viewer/dom.js";
import { SEATS, SEAT_NAMES, cardName } from "../viewer/words.js";

const line = document.getElementById("position");
const trumps = document.getElementById("viewer").dataset.trumps?.split(" ") ?? [];
const DECK = [..."SHDC"].flatMap((suit) => [..."AKQJT98765432"].map((rank) => rank + suit));
const BIDS = ["nil", ...Array.from({ length: 13 }, (_, n) => String(n + 1)), "blind-nil"];
const SUITS = { "♠": "S", "♥": "H", "♦": "D", "♣": "C" };

for (const node of document.querySelectorAll("[data-face]")) {
  node.replaceChildren(cardFace(node.dataset.face, trumps), spoken(cardName(node.dataset.face)));
}
for (const node of document.querySelectorAll("[data-chip]")) {
  if (DECK.includes(node.dataset.chip)) node.replaceChildren(cardChip(node.dataset.chip));
}

/** The line's keys and values, as they were typed. */
function fields() {
  const [, ...parts] = line.value.split("#")[0].split(/(?<![^\s,;])([a-z][\w-]*)\s*=/i);
  const pairs = (key, n) => (n % 2 ? [] : [[key.toLowerCase(), parts[n + 1].trim()]]);
  return Object.fromEntries(parts.flatMap(pairs));
}

const items = (key) => (fields()[key] ?? "").split(/[\s,;]+/).filter(Boolean);
const plainCard = (word) =>
  word
    .toUpperCase()
    .replace("10", "T")
    .replace(/[\ufe0e\ufe0f]/g, "")
    .replace(/(.*)([♠♥♦♣])(.*)/, (_, before, suit, after) => before + after + SUITS[suit]);
const cardsOf = (key) => items(key).map(plainCard);
const bidOf = (seat) => items("bids").find((bid) => bid[0].toUpperCase() === seat)?.slice(1) ?? "";

function change(changes) {
  const kept = Object.entries({ ...fields(), ...changes }).filter(([, value]) => String(value));
  line.value = kept.map(([key, value]) => `${key}=${value}`).join(" ");
  show();
}

let pile = "cards";

/** A card moves to the chosen pile, or out of it if it is there already. */
function pick(card) {
  const piles = { cards: cardsOf("cards"), played: cardsOf("played") };
  const isThere = piles[pile].includes(card);
  for (const key in piles) piles[key] = piles[key].filter((each) => each !== card);
  if (!isThere) piles[pile].push(card);
  piles.cards.sort((a, b) => DECK.indexOf(a) - DECK.indexOf(b));
  change({ dealer: fields().dealer ?? "E", ...piles });
}

function setBid(seat, bid) {
  const bids = SEATS.map((each) => [each, each === seat ? bid : bidOf(each)]);
  change({ bids: bids.filter(([, made]) => made).map((pair) => pair.join("")) });
}

const readers = new Map();

function control(label, input, read, write) {
  readers.set(input, read);
  input.addEventListener("change", () => write(input.value));
  return el("label", {}, label, input);
}

const menu = (blank, options) =>
  el("select", {}, [["", blank], ...options].map(([value, name]) => el("option", { value }, name)));
const seatMenu = (label, key, blank) =>
  control(
    label,
    menu(blank, Object.entries(SEAT_NAMES)),
    () => fields()[key]?.[0]?.toUpperCase() ?? "",
    (seat) => change({ [key]: seat }),
  );
const bidMenu = (seat) =>
  control(
    `${SEAT_NAMES[seat]}'s bid`,
    menu("None yet", BIDS.map((bid) => [bid, bid])),
    () => bidOf(seat).toLowerCase(),
    (bid) => setBid(seat, bid),
  );
const pairBox = (label, key) =>
  control(
    label,
    el("input", { placeholder: "0,0" }),
    () => fields()[key] ?? "",
    (text) => change({ [key]: text }),
  );

const pileButtons = new Map(
  ["cards", "played"].map((key) => [key, button({ onclick: () => ((pile = key), show()) })]),
);
const cardButtons = new Map(
  DECK.map((card) => [
    card,
    button({ "aria-label": cardName(card), onclick: () => pick(card) }, cardFace(card, trumps)),
  ]),
);

function show() {
  const [held, played] = [cardsOf("cards"), cardsOf("played")];
  for (const [input, read] of readers) input.value = read();
  pileButtons.get("cards").textContent = `In the hand: ${held.length}`;
  pileButtons.get("played").textContent = `Played, in order: ${played.length}`;
  for (const [key, node] of pileButtons) node.ariaPressed = String(key === pile);
  for (const [card, node] of cardButtons) {
    node.ariaPressed = String(held.includes(card) || played.includes(card));
    node.dataset.mark = held.includes(card) ? "✓" : played.indexOf(card) + 1 || "";
    node.classList.toggle("played", played.includes(card));
  }
}

const picker = document.getElementById("picker");
picker.append(
  el(
    "div",
    { class: "settings" },
    seatMenu("Dealer", "dealer", "Choose"),
    seatMenu("Seat", "seat", "To move"),
    pairBox("Score: NS,EW", "score"),
    pairBox("Bags: NS,EW", "bags"),
    SEATS.map(bidMenu),
  ),
  el("p", { class: "actions" }, "A card that you pick is", [...pileButtons.values()]),
  el("div", { class: "deck" }, [...cardButtons.values()]),
);
picker.hidden = false;
line.addEventListener("input", show);
line.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  line.form.requestSubmit();
});
show();
