// Updates the page in place.

/**
 * Makes `old` read like `fresh` while keeping its nodes, and with them the focus, the caret,
 * what was typed and what was opened.
 * @param {Node} old
 * @param {Node} fresh
 */
export function morph(old, fresh) {
  if (!(old instanceof Element && fresh instanceof Element)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (old instanceof HTMLOutputElement || old.isEqualNode(fresh)) return;
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "open" || name === "aria-busy" || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  morphChildren(old, fresh);
}

/**
 * @param {Element} old
 * @param {Element} fresh
 */
function morphChildren(old, fresh) {
  const spare = [...old.childNodes];
  const wanted = [...fresh.childNodes].map((child) => {
    const index = spare.findIndex((candidate) => keyOf(candidate) === keyOf(child));
    if (index < 0) return child;
    const [kept] = spare.splice(index, 1);
    morph(kept, child);
    return kept;
  });
  // Losing the chosen reader would send a private answer to whoever is first in the list.
  for (const gone of spare) {
    if (gone instanceof HTMLOptionElement && gone.selected) wanted.push(gone);
    else gone.remove();
  }
  wanted.forEach((child, index) => {
    if (old.childNodes[index] !== child) old.insertBefore(child, old.childNodes[index] ?? null);
  });
}

/** @param {Node} node */
function keyOf(node) {
  if (node instanceof HTMLOptionElement) return node.value;
  return node instanceof Element ? `${node.nodeName}#${node.id}` : node.nodeName;
}
