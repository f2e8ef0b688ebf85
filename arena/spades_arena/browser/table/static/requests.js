// Asking the command, or the server, that holds the game.

/** Longer than a request for news is kept waiting. */
const PATIENCE_MS = 30_000;
const RETRY_MS = 1000;

const notice = document.getElementById("offline");
const failing = new Set();

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export async function ask(route, method = "GET", signal = null) {
  const headers = { "X-CSRFToken": /(?:^|; )csrftoken=(\w+)/.exec(document.cookie)?.[1] ?? "" };
  const response = await fetch(route, { method, signal, headers }).catch(() => null);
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
