// Names and numbers as they are shown.

export const SEATS = ["N", "E", "S", "W"];
export const SIDES = ["NS", "EW"];
export const SEAT_NAMES = { N: "North", E: "East", S: "South", W: "West" };
export const SIDE_NAMES = { NS: "North-South", EW: "East-West" };
/** The signs that chess books put after a move, from the mildest to the worst. */
export const GRADES = { inaccuracy: "?!", mistake: "?", blunder: "??" };

const RANKS = { A: "ace", K: "king", Q: "queen", J: "jack", T: "10" };
const SUITS = { S: "spades", H: "hearts", D: "diamonds", C: "clubs" };

export const sideOf = (seat) => SIDES.find((side) => side.includes(seat));
export const cardName = ([rank, suit]) => `${RANKS[rank] ?? rank} of ${SUITS[suit]}`;
export const number = (value) => String(value).replace("-", "−");
export const signed = (value) => (value > 0 ? `+${value}` : number(value));
export const percent = (share, digits = 1) => `${number((100 * share).toFixed(digits))}%`;
/** A move's cost, as it stands beside the best move's. */
export const shortfall = (cost) => (cost < 0.0005 ? "0" : number((-100 * cost).toFixed(1)));
export const trickName = (trick) => (trick ? `Trick ${trick}` : "Bidding");

export function duration(microseconds) {
  if (!microseconds) return "Too little to measure";
  if (microseconds < 1000) return `${microseconds} µs`;
  return microseconds < 1e6 ? `${microseconds / 1000} ms` : `${microseconds / 1e6} s`;
}
