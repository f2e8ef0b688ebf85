// Where the data comes from: a URL, or after "#" the id of a packed element in an exported page.

const PAIRS_KEPT = 8;

function packed(address) {
  const text = atob(document.getElementById(address.slice(1)).textContent);
  const bytes = new Blob([Uint8Array.from(text, (character) => character.charCodeAt(0))]);
  return new Response(bytes.stream().pipeThrough(new DecompressionStream("gzip")));
}

async function load(address) {
  if (address.startsWith("#")) return packed(address).json();
  const response = await fetch(address).catch(() => {
    throw new Error("The server did not answer. Check that it is running, then try again.");
  });
  if (response.ok) return response.json();
  const refusal = await response.json().catch(() => ({}));
  throw new Error(refusal.detail ?? `The server answered with status ${response.status}.`);
}

export function openSource({ overview, pairs, download }) {
  const kept = new Map();
  return {
    overview: () => load(overview),

    async pair(number) {
      const pair = kept.get(number) ?? (await load(pairs.replace(/\{pair\}|%7Bpair%7D/i, number)));
      kept.delete(number);
      kept.set(number, pair);
      if (kept.size > PAIRS_KEPT) kept.delete(kept.keys().next().value);
      return pair;
    },

    async downloadAddress() {
      if (!download.startsWith("#")) return download;
      return URL.createObjectURL(await packed(download).blob());
    },
  };
}
