// Copying text, on any host.

/** A page on plain HTTP has no clipboard object, but may still copy what is selected. */
function copySelection(node) {
  if (document.activeElement?.matches("input")) document.activeElement.blur();
  getSelection().selectAllChildren(node);
  const isCopied = document.execCommand("copy");
  if (isCopied) getSelection().removeAllRanges();
  return isCopied;
}

/** Whether the node's text was copied. If not, it is left selected. */
export async function copyText(node) {
  try {
    await navigator.clipboard.writeText(node.textContent);
    return true;
  } catch {
    return copySelection(node);
  }
}
