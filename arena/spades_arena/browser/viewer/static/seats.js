// One seat: its cards, and the plate that is pressed to see only what it knew.

import { cardBack, cardFace } from "./cards.js";
import { button, el, fill } from "./dom.js";
import { plateText } from "./felt.js";
import { SEAT_NAMES, SEATS, cardName, sideOf } from "./words.js";

const ROW = 5;

function inRows(cards) {
  const size = Math.ceil(cards.length / Math.ceil(cards.length / ROW));
  return cards.length ? [cards.slice(0, size), ...inRows(cards.slice(size))] : [];
}

/** Each card is given a place in a fan and a place in rows. The style sheet picks by width. */
function layOut(suits, draw) {
  const rows = suits.flatMap(inRows);
  const cards = rows.flat();
  return rows.flatMap((row, down) =>
    row.map((card, across) =>
      el(
        "span",
        {
          class: "v-held",
          "--fan": cards.indexOf(card) - (cards.length - 1) / 2,
          "--across": across,
          "--up": rows.length - 1 - down,
        },
        draw(card),
      ),
    ),
  );
}

/** In percent, and in the two characters that a fanned card has room for. */
function costInBrief(cost) {
  if (cost < 0.0005) return "0";
  return cost < 0.0095 ? (100 * cost).toFixed(1).slice(1) : String(Math.round(100 * cost));
}

function showHolding(node, seat, { match, position }, { hand, past, frame }) {
  const isScored = frame.at === "score";
  const played = isScored ? [] : past.map((each) => each.played);
  const suits = hand.deal[seat].map((cards) => cards.filter((card) => !played.includes(card)));
  const cards = suits.flat();
  const isWatched = position.seat === seat;
  const isHidden = position.seat && !isScored && (!isWatched || frame.unseen?.includes(seat));
  const legal = isWatched && frame.seat === seat && frame.legal;
  const costs = new Map(legal ? frame.judged?.values : []);

  function face(card) {
    const drawn = cardFace(card, match.extra_trumps);
    if (legal && !legal.includes(card)) drawn.classList.add("is-barred");
    if (!costs.has(card)) return drawn;
    const text = costInBrief(costs.get(card));
    return [drawn, el("b", { class: ["v-value", text === "0" && "is-best"] }, text)];
  }

  // Backs are laid out as one suit, or their rows would give the shape of the hand away.
  fill(node, isHidden ? layOut([cards], cardBack) : layOut(suits, face));
  const held = isHidden ? `${cards.length} hidden cards` : cards.map(cardName).join(", ");
  const verb = isScored ? "was dealt" : "holds";
  node.setAttribute("aria-label", `${SEAT_NAMES[seat]} ${verb} ${held || "no cards"}`);
}

function showPlate(node, seat, game, { hand, past, frame }) {
  const bid = past.find((each) => each.seat === seat && each.bid)?.bid;
  const facts = { bid, tricks: frame.taken[SEATS.indexOf(seat)], deals: hand.dealer === seat };
  fill(node, plateText(SEAT_NAMES[seat], game.bots[seat], facts));
}

export function createSeat(seat, actions) {
  let shown;
  const holding = el("div", { class: "v-holding", role: "img" });
  const plate = button({ class: "v-plate", title: `See only what ${SEAT_NAMES[seat]} knew` });
  const watch = () => actions.watch(seat, shown.number);
  const node = el("div", { "data-seat": seat, onclick: watch }, holding, plate);
  return {
    node,
    update(view, game, moment) {
      shown = game;
      node.className = `v-seat v-team-${game.teams[sideOf(seat)]}`;
      node.hidden = !moment.hand;
      if (!moment.hand) return;
      plate.classList.toggle("is-moving", moment.frame.seat === seat);
      plate.setAttribute("aria-pressed", view.position.seat === seat);
      showHolding(holding, seat, view, moment);
      showPlate(plate, seat, game, moment);
    },
  };
}
