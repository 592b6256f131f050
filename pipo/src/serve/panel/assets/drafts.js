// What is typed in the page's forms outlives a reload, another village and a new sign-in.
// It is kept in the tab's own storage, so a private answer does not stay on a shared computer.

/** @typedef {{ value: string, label?: string }} Kept */

/** @param {HTMLFormElement} form */
export function keep(form) {
  /** @type {Record<string, Kept>} */
  const draft = {};
  for (const list of form.querySelectorAll("select")) {
    draft[list.name] = { value: list.value, label: list.selectedOptions[0]?.text };
  }
  const box = boxOf(form);
  if (!box) return;
  count(box);
  if (box.value === "") return sessionStorage.removeItem(keyOf(form));
  sessionStorage.setItem(keyOf(form), JSON.stringify({ ...draft, [box.name]: { value: box.value } }));
}

/** Fills the empty boxes. A form may come back at any time, after the village could not be read. */
export function restore() {
  for (const form of document.forms) {
    const box = boxOf(form);
    if (!box) continue;
    /** @type {Record<string, Kept>} */
    const draft = JSON.parse((box.value === "" && sessionStorage.getItem(keyOf(form))) || "{}");
    for (const list of form.querySelectorAll("select")) {
      if (draft[list.name]) choose(list, draft[list.name]);
    }
    if (draft[box.name]) box.value = draft[box.name].value;
    count(box);
  }
}

/**
 * A reader who has left the list is put back: a private draft must never fall to the wall.
 * @param {HTMLSelectElement} list
 * @param {Kept} choice
 */
export function choose(list, { value, label }) {
  if (![...list.options].some((option) => option.value === value)) list.add(new Option(label, value));
  list.value = value;
}

/** @param {HTMLFormElement} form */
export function boxOf(form) {
  return /** @type {HTMLInputElement | null} */ (form.querySelector("input[data-limit]"));
}

/**
 * The game counts UTF-16 units, as `length` does.
 * @param {HTMLInputElement} box
 */
function count(box) {
  const counter = /** @type {HTMLElement} */ (document.getElementById(`${box.id}-letras`));
  const [length, limit] = [box.value.trim().length, Number(box.dataset.limit)];
  counter.textContent = `${length}/${limit}${length > limit ? `: tire ${length - limit}` : ""}`;
  counter.classList.toggle("over", length > limit);
}

/** @param {HTMLFormElement} form */
function keyOf(form) {
  return `${form.id} ${new URL(form.action).searchParams.get("vila")}`;
}
