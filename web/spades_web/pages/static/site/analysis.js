// The viewer's Analyse button. The viewer keeps its place in the address, so a reload loses nothing.

const form = document.querySelector(".analysis form");
const progress = document.getElementById("analyses");

form?.addEventListener("submit", () => {
  form.elements.game.value = document.getElementById("viewer").dataset.game ?? 1;
  form.action = form.action.split("#")[0] + location.hash;
});

if (progress.dataset.live) {
  document.addEventListener("refreshed", () => progress.dataset.live || location.reload());
}
