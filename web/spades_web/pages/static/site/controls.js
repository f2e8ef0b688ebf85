// The theme switch, copy buttons, questions before a grave step, and the wait for an upload.

document.getElementById("theme").addEventListener("click", () => {
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
  localStorage.setItem("theme", root.dataset.theme);
});

function addCopyButtons() {
  for (const block of document.querySelectorAll("pre[data-copy]:not(.copyable > pre)")) {
    const holder = Object.assign(document.createElement("div"), { className: "copyable" });
    const button = Object.assign(document.createElement("button"), { textContent: "Copy" });
    button.addEventListener("click", async () => {
      getSelection().selectAllChildren(block);
      // A page on plain http has no clipboard API.
      if (navigator.clipboard) await navigator.clipboard.writeText(block.textContent);
      else document.execCommand("copy");
      button.textContent = "Copied";
      setTimeout(() => (button.textContent = "Copy"), 1500);
    });
    block.replaceWith(holder);
    holder.append(block, button);
  }
}

addCopyButtons();
document.addEventListener("refreshed", addCopyButtons);

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.dataset.confirm && !confirm(form.dataset.confirm)) event.preventDefault();
  else if ("wait" in form.dataset) form.querySelector(".progress").hidden = false;
});

// A file names the bot, unless its author has.
document.querySelector("input[name=archive]")?.addEventListener("change", ({ target }) => {
  const name = target.form.elements.name;
  const stem = target.files[0]?.name.split(".")[0] ?? "";
  name.value ||= stem.replace(/[^\w-]+/g, "-").replace(/^[-_]+/, "").slice(0, 40);
});
