// Building elements. Strings only ever become text nodes, so no name or note can become markup.

function build(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name === "class") node.setAttribute(name, [value].flat().filter(Boolean).join(" "));
    else if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    // The content security policy refuses a style attribute, but not the object model.
    else if (name.startsWith("--")) node.style.setProperty(name, value);
    else node.setAttribute(name, value);
  }
  return fill(node, children);
}

/** Replace a node's children. Lists are flattened, and what is false or missing is left out. */
export function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}

export function el(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function button(attributes, ...children) {
  return el("button", { type: "button", ...attributes }, children);
}

export function spoken(text) {
  return el("span", { class: "visually-hidden" }, text);
}

export function markCurrent(node, isCurrent) {
  if (isCurrent) node.setAttribute("aria-current", "true");
  else node.removeAttribute("aria-current");
}

/** A part that is built again only when its key changes, so that a focus or a click survives. */
export function keyed(node, keyOf, build) {
  let key, refresh;
  return {
    node,
    update(...view) {
      if (key !== (key = keyOf(...view))) refresh = build(...view);
      refresh?.(...view);
    },
  };
}
