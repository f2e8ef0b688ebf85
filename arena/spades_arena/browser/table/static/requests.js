// Asking the command that holds the game.

/** Longer than the command keeps a request for news waiting. */
const PATIENCE_MS = 30_000;
const RETRY_MS = 1000;

const notice = document.getElementById("offline");
const failing = new Set();

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export async function ask(route, method = "GET", signal = null) {
  const response = await fetch(route, { method, signal }).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (response?.ok && answer) return answer;
  throw new Error(answer?.detail ?? "The table did not answer. Try again.");
}

/** Ask until there is an answer. A move names its turn, so one that arrives twice is made once. */
export async function insist(route, method) {
  for (;;) {
    const answer = await ask(route, method, AbortSignal.timeout(PATIENCE_MS)).catch(() => null);
    failing[answer ? "delete" : "add"](route);
    notice.hidden = !failing.size;
    if (answer) return answer;
    await pause(RETRY_MS);
  }
}
