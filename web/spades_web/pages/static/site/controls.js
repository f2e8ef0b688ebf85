// The theme switch, copy buttons, questions before a grave step, and care for what forms send.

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

// Said at once, where the server could say it only after the whole upload.
document.querySelector("input[data-most-mb]")?.addEventListener("change", ({ target }) => {
  const [size, most] = [target.files[0]?.size / 2 ** 20, Number(target.dataset.mostMb)];
  const problem = `This file has ${size.toFixed(1)} MB, and the limit is ${most} MB.`;
  target.setCustomValidity(size > most ? problem : "");
  target.reportValidity();
});

for (const field of document.querySelectorAll("[data-browser-zone]")) {
  field.value ||= Intl.DateTimeFormat().resolvedOptions().timeZone;
}

// The viewer keeps its position after the #, which no server sees.
for (const link of document.querySelectorAll("a[data-keeps-position]")) {
  link.addEventListener("click", () => {
    const address = new URL(link.href);
    const onward = address.searchParams.get("next");
    if (!onward || !location.hash) return;
    address.searchParams.set("next", onward.split("#")[0] + location.hash);
    link.href = address;
  });
}
