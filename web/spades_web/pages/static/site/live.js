// Keeps each element with data-live="SECONDS" current, by fetching the page again.

const LONGEST_WAIT = 30;
const PATIENCE = 15;
const drawn = new Map();
const live = () => [...document.querySelectorAll("[data-live]")];

// Form tokens differ at every fetch, and are no reason to redraw.
const gist = (element) => element.outerHTML.replace(/"csrfmiddlewaretoken" value="\w+"/g, "");
const focusable = (element) => [...element.querySelectorAll("a, button, [tabindex]")];

/** The reader keeps their place: what has the focus, and how far each table is scrolled. */
function redraw(old, fresh) {
  const focus = focusable(old).indexOf(document.activeElement);
  const scrolled = [...old.querySelectorAll(".scroll")].map((e) => [e.scrollLeft, e.scrollTop]);
  if (!fresh.dataset.live) delete old.dataset.live;
  const opened = [...old.querySelectorAll("details")].map((e) => e.open);
  fresh.querySelectorAll("details").forEach((e, n) => (e.open = opened[n] ?? e.open));
  old.replaceChildren(...fresh.childNodes);
  document.dispatchEvent(new Event("refreshed"));
  old.querySelectorAll(".scroll").forEach((e, n) => e.scrollTo(...(scrolled[n] ?? [0, 0])));
  focusable(old)[focus]?.focus({ preventScroll: true });
}

async function refresh() {
  const response = await fetch(location.href, { signal: AbortSignal.timeout(PATIENCE * 1000) });
  // As when the session has ended. The server's own page then says what to do.
  if (response.redirected || [401, 403, 404].includes(response.status)) return location.reload();
  if (!response.ok) throw new Error(response.statusText);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (!page.getElementById("offline")) throw new Error("This is no page of the arena's.");
  const selection = getSelection();
  for (const old of live()) {
    const fresh = page.getElementById(old.id);
    const isBeingRead = !selection.isCollapsed && old.contains(selection.anchorNode);
    if (!fresh || isBeingRead || drawn.get(old.id) === gist(fresh)) continue;
    drawn.set(old.id, gist(fresh));
    redraw(old, fresh);
  }
}

for (const element of live()) drawn.set(element.id, gist(element));

for (let failures = 0; live().length; ) {
  const seconds = Math.min(...live().map((element) => Number(element.dataset.live)));
  const wait = Math.min(LONGEST_WAIT, seconds * 2 ** failures);
  await new Promise((resolve) => setTimeout(resolve, wait * 1000));
  if (document.hidden) continue;
  failures = await refresh().then(() => 0, () => failures + 1);
  document.getElementById("offline").hidden = !failures;
}
