// A bot's costs take the judge a moment, so they are fetched once they come into sight.

const KEPT_MS = 60_000;
const RETRY_MS = 5000;
let shown = { source: null, nodes: [], until: 0 };

async function load(source) {
  const nodes = source === shown.source ? shown.nodes : [];
  shown = { source, nodes, until: Date.now() + KEPT_MS };
  const response = await fetch(source).catch(() => null);
  const page = response?.ok && new DOMParser().parseFromString(await response.text(), "text/html");
  const report = page && page.getElementById("costs");
  if (source !== shown.source) return;
  if (report) shown.nodes = [...report.childNodes];
  if (!report?.querySelector("table")) shown.until = 0;
  if (response?.status === 429) setTimeout(watch, RETRY_MS);
  else if (report) document.getElementById("costs")?.replaceChildren(...shown.nodes);
}

const observer = new IntersectionObserver((changes) => {
  const source = changes.find((change) => change.isIntersecting)?.target.dataset.source;
  if (source && (source !== shown.source || Date.now() > shown.until)) load(source);
});

/** A live page is drawn afresh after each match, with an empty place for the report. */
function watch() {
  const place = document.getElementById("costs");
  observer.disconnect();
  if (!place) return;
  const isKept = place.dataset.source === shown.source && shown.nodes.length > 0;
  if (isKept) place.replaceChildren(...shown.nodes);
  observer.observe(place);
}

watch();
document.addEventListener("refreshed", watch);
