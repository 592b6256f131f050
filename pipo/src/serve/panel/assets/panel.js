// Keeps the page fresh, sends its forms in place, and reads Pipo's lines aloud.
// The page works without it, by reloading.

const REFRESH_MS = 2000;
const REQUEST_TIMEOUT_MS = 90_000;
const OFFLINE = "Sem contato com o Pipo. Tentando de novo…";

let shownTag = "";
let latestRefresh = 0;

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement) || form.id === "entrada") return;
  event.preventDefault();
  void send(form, event.submitter);
});

document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element ? target.closest("button") : null;
  if (button?.dataset.answers) address(button.dataset.answers);
  if (button?.dataset.says) readAloud(button.dataset.says);
});

globalThis.speechSynthesis?.addEventListener("voiceschanged", offerVoice);
offerVoice();
if (document.body.dataset.live !== undefined) setTimeout(keepFresh, REFRESH_MS);

/** A hidden page asks for nothing, so a forgotten tab costs no downloads. */
async function keepFresh() {
  if (!document.hidden) await refresh();
  setTimeout(keepFresh, REFRESH_MS);
}

async function refresh() {
  const turn = ++latestRefresh;
  try {
    const response = await request(location.href, { headers: { "If-None-Match": shownTag } });
    const page = parse(await response.text());
    if (turn !== latestRefresh) return;
    // An error takes the place of another, but never of the village and its drafts.
    const isShown = response.ok || (response.status === 503 && document.getElementById("aviso"));
    if (isShown) {
      morph(element("pagina"), page.getElementById("pagina") ?? element("pagina"));
      document.title = page.title;
      shownTag = response.headers.get("ETag") ?? "";
    }
    say(element("contato"), isShown || response.status === 304 ? "" : notice(page));
  } catch {
    say(element("contato"), OFFLINE);
  }
}

/**
 * The text stays in its box unless it was sent.
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} submitter
 */
async function send(form, submitter) {
  if (form.ariaBusy) return;
  const fields = [...new FormData(form, submitter)].map(([name, value]) => [name, `${value}`]);
  const body = new URLSearchParams(fields);
  const outcome = form.querySelector("output") ?? element("contato");
  form.ariaBusy = "true";
  try {
    const response = await request(form.action, { method: "POST", body });
    outcome.className = response.ok ? "done" : "failed";
    say(outcome, notice(parse(await response.text())));
    const box = form.querySelector("input[name=texto]");
    if (response.ok && box instanceof HTMLInputElement && box.value === body.get("texto")) {
      box.value = "";
    }
  } catch {
    outcome.className = "failed";
    say(outcome, "O Pipo não respondeu. Veja na conversa se o recado chegou antes de repetir.");
  }
  form.ariaBusy = null;
  await refresh();
}

/**
 * Makes `old` read like `fresh` while keeping its nodes, and with them the focus, the caret,
 * what was typed and what was opened.
 * @param {Node} old
 * @param {Node} fresh
 */
function morph(old, fresh) {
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

/** @param {string} reader */
function address(reader) {
  /** @type {HTMLSelectElement} */ (element("leitor")).value = reader;
  element("fala").focus();
}

/** Only a voice of the device itself: a remote one would send private answers to its maker. */
function brazilianVoice() {
  const voices = globalThis.speechSynthesis?.getVoices() ?? [];
  return voices.find((voice) => voice.localService && /^pt[-_]br/i.test(voice.lang));
}

function offerVoice() {
  document.documentElement.classList.toggle("has-voice", brazilianVoice() !== undefined);
}

/** @param {string} text */
function readAloud(text) {
  const line = new SpeechSynthesisUtterance(text);
  line.lang = "pt-BR";
  line.voice = brazilianVoice() ?? null;
  speechSynthesis.cancel();
  speechSynthesis.speak(line);
}

/**
 * @param {string} url
 * @param {RequestInit} options
 */
function request(url, options) {
  return fetch(url, { ...options, signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS) });
}

/** @param {string} html */
function parse(html) {
  return new DOMParser().parseFromString(html, "text/html");
}

/** @param {Document} page */
function notice(page) {
  return page.getElementById("aviso")?.textContent ?? OFFLINE;
}

/**
 * Screen readers announce every change, so the same words are not written twice.
 * @param {Element} place
 * @param {string} text
 */
function say(place, text) {
  if (place.textContent !== text) place.textContent = text;
}

/** @param {string} id */
function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}
