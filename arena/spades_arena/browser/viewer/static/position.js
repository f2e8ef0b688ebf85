// A position is {game, hand, order, seat, both}. `order` is a frame's place in its hand.

const NO_HAND = [{ order: 0, trick: 0, card: 0 }];

export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
export const pairOf = (game) => Math.ceil(game / 2);

function handCount(games) {
  return Math.max(1, ...games.map((game) => game.hands.length));
}

/** The frames of a hand at any of these tables, in order, and one for each place. */
function timeline(games, hand) {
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

/** The frame that a wish names; failing that the seat's move in the trick, or the trick's end. */
function findFrame(games, { game, hand, order, trick, card, at, seat }) {
  const frames = timeline(games, hand);
  if (order !== undefined) return frames.findLast((frame) => frame.order <= order);
  if (at === "score") return frames.at(-1);
  if (trick === undefined) return frames[0];
  const isInTrick = (frame) => frame.trick === trick && frame.at !== "score";
  const inTrick = frames.filter(isInTrick);
  // At the other table the seat may have played earlier or later in the trick.
  const own = timeline(
    games.filter((each) => each.number === game),
    hand,
  ).filter(isInTrick);
  return (
    inTrick.find((frame) => frame.card === card && frame.at === at) ??
    inTrick.findLast((frame) => frame.card === card) ??
    own.findLast((frame) => frame.seat === seat) ??
    inTrick.at(-1) ??
    frames.at(-1)
  );
}

/** The nearest position to a wish that the pair has, with the games and frames around it. */
export function settle(pair, wish) {
  const both = wish.both && pair.games.length > 1;
  const games = pair.games.filter((each) => both || each.number === wish.game);
  const hand = clamp(wish.hand, 1, handCount(games));
  const frame = findFrame(games, { ...wish, hand });
  return {
    pair,
    games,
    frame,
    frames: timeline(games, hand),
    differences: (both && pair.deals[hand - 1]?.differences) || [],
    position: { game: wish.game, hand, order: frame.order, seat: wish.seat, both },
  };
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
    const { frames, games, position } = view;
    const stops = Array.from({ length: frames.at(-1).trick + 1 }, (_, trick) =>
      findFrame(games, { ...position, order: undefined, trick }),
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
  const ahead = places.filter(
    (place) => (place.hand - hand || place.order - order) * direction > 0,
  );
  const place = ahead.at(direction > 0 ? 0 : -1);
  return place ? { hand: place.hand, order: place.order } : null;
}
