// A position is {game, hand, order, seat, both}. `order` is a frame's place in its hand.

import { SEATS } from "./words.js";

const PARTS = ["game", "hand", "trick", "card", "at", "seat", "both"];
const NO_HAND = [{ order: 0, trick: 0, card: 0 }];

export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
export const pairOf = (game) => Math.ceil(game / 2);

export function shownGames(pair, { game, both }) {
  return pair.games.filter((each) => both || each.number === game);
}

export function handCount(games) {
  return Math.max(1, ...games.map((game) => game.hands.length));
}

/** The frames of a hand at any of these tables, in order, and one for each place. */
export function timeline(games, hand) {
  const frames = games.flatMap((game) => game.hands[hand - 1]?.frames ?? []);
  const places = [...new Map(frames.map((frame) => [frame.order, frame])).values()];
  return places.length ? places.sort((a, b) => a.order - b.order) : NO_HAND;
}

/** How one table stands: its hand, the frames so far, and the latest of them. */
export function momentAt(game, { hand: number, order }) {
  const hand = game.hands[number - 1];
  const past = hand?.frames.filter((frame) => frame.order <= order) ?? [];
  const frame = past.at(-1);
  const isOver = number >= game.hands.length && frame === hand?.frames.at(-1);
  return { hand, past, frame, isOver };
}

/** Null for a fragment that is someone else's, such as a skip link's. */
export function readFragment(fragment) {
  const parts = new URLSearchParams(fragment.replace(/^#/, ""));
  if (!PARTS.some((name) => parts.has(name))) return null;
  const count = (name) => (/^\d+$/.test(parts.get(name)) ? Number(parts.get(name)) : undefined);
  const seat = parts.get("seat")?.toUpperCase();
  return {
    game: count("game") ?? 1,
    hand: count("hand") ?? 1,
    trick: count("trick"),
    card: count("card"),
    at: parts.get("at") ?? undefined,
    seat: SEATS.includes(seat) ? seat : null,
    both: parts.get("both") === "1",
  };
}

export function writeFragment({ game, hand, seat, both }, { trick, card, at }) {
  const parts = { game, hand, trick, card, at, seat, both: both ? 1 : null };
  return `#${new URLSearchParams(Object.entries(parts).filter(([, value]) => value != null))}`;
}

/** The frame that a wish names; failing that the seat's move in the trick, or the trick's end. */
export function findFrame(frames, { order, trick, card, at, seat }) {
  if (order !== undefined) return frames.findLast((frame) => frame.order <= order);
  if (at === "score") return frames.at(-1);
  if (trick === undefined) return frames[0];
  const inTrick = frames.filter((frame) => frame.trick === trick && frame.at !== "score");
  return (
    inTrick.find((frame) => frame.card === card && frame.at === at) ??
    inTrick.findLast((frame) => frame.card === card) ??
    inTrick.findLast((frame) => frame.seat === seat) ??
    inTrick.at(-1) ??
    frames.at(-1)
  );
}

function neighbour({ position, games }, stops, direction) {
  const { hand, order } = position;
  const ahead = stops.filter((frame) => (frame.order - order) * direction > 0);
  if (ahead.length) return { order: ahead.at(direction > 0 ? 0 : -1).order };
  const next = hand + direction;
  if (next < 1 || next > handCount(games)) return null;
  return { hand: next, order: direction > 0 ? 0 : Infinity };
}

/** For each size of step, the change that it makes in a direction (1 or -1), or null at an end. */
export const STEPS = {
  card: (view, direction) => neighbour(view, view.frames, direction),

  trick(view, direction) {
    const { frames, position, games } = view;
    const own = timeline(games.filter((game) => game.number === position.game), position.hand);
    const stops = Array.from({ length: frames.at(-1).trick + 1 }, (_, trick) =>
      findFrame(trick <= own.at(-1).trick ? own : frames, { trick, seat: position.seat }),
    );
    return neighbour(view, [frames[0], ...stops, frames.at(-1)], direction);
  },

  hand({ position, games }, direction) {
    const hand = position.hand + direction;
    return hand >= 1 && hand <= handCount(games) ? { hand, order: 0 } : null;
  },

  game({ position, match }, direction) {
    const game = position.game + direction * (position.both ? 2 : 1);
    return game >= 1 && game <= match.winners.length ? { game, hand: 1, order: 0 } : null;
  },
};

/** The nearest of some {hand, order} places in a direction, or null. They come in order. */
export function nearest(places, { hand, order }, direction) {
  const ahead = places.filter((place) => (place.hand - hand || place.order - order) * direction > 0);
  const place = ahead.at(direction > 0 ? 0 : -1);
  return place ? { hand: place.hand, order: place.order } : null;
}
