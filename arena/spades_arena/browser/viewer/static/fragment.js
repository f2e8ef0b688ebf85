// The position in the URL, such as #game=3&hand=2&trick=5&card=1&seat=S&both=1.

import { SEATS } from "./words.js";

const PARTS = ["game", "hand", "trick", "card", "at", "seat", "both"];

let retry;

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

export function saveFragment(position, frame) {
  const values = { ...position, ...frame, seat: position.seat, both: position.both ? 1 : null };
  const parts = PARTS.map((name) => [name, values[name]]).filter(([, value]) => value != null);
  clearTimeout(retry);
  try {
    history.replaceState(history.state, "", `#${new URLSearchParams(parts)}`);
  } catch {
    // Safari refuses more than about a hundred in a burst.
    retry = setTimeout(saveFragment, 1000, position, frame);
  }
}
