// Pipo's side of the bridge to the game's engine. Worlds and commands cross it as JSON text.

import * as engine from './src/engine/motor.js';
import * as content from './src/engine/conteudo.js';
import * as rules from './src/engine/regras.js';
import * as time from './src/engine/tempo.js';

/** @typedef {Record<string, any>} Json */
/** @typedef {{mundo: Json, hash: string, executar(command: Json): Json}} Motor */
/** @typedef {Map<string, string>} Frozen Each part of a world, as JSON. */

const LEVELS = 200;
/** The fields that are shown and never looked up, so that any word may stand in them. */
const PROSE = new Set(['texto', 'sobre', 'nome', 'nomeHerdade', 'sprite']);
/** The engine looks ids up in plain objects and lists, where these would find something. */
const INHERITED = new Set([...Object.getOwnPropertyNames(Object.prototype), 'length']);

/** The parts of a world that are large, and that time alone seldom changes. */
const BULKY = ['jogadores', 'sentimentos', 'destino'];
/** Stands in a saved world for what JSON lacks, and the hash does not: `undefined`, `NaN`. */
const ODD = '\0';

/** @type {Map<number, {motor: Motor, frozen?: Frozen}>} `frozen` lasts until the next command. */
const games = new Map();
let gamesMade = 0;
/** @type {WeakMap<Json, Frozen>} The parts of each thawed world that nobody has read yet. */
const unread = new WeakMap();
/** @type {Map<string, PropertyDescriptor>} */
const lazyParts = new Map();

const cloneWhole = structuredClone;
globalThis.structuredClone = (it) => (unread.has(it) ? thaw(freeze(it)) : cloneWhole(it));

/** @returns {[string, string] | undefined} The first export that is missing, after its file. */
export function lack() {
  /** @type {[string, Json, string[]][]} */
  const needs = [
    ['motor', engine, ['Motor']],
    ['tempo', time, ['projetar']],
    ['regras', rules, ['REGRAS']],
    ['conteudo', content, ['CONFIG', 'CULTURAS', 'PRODUTOS', 'CONSTRUCOES', 'OBRAS']],
  ];
  for (const [file, exports, names] of needs) {
    const name = names.find((name) => !exports[name]);
    if (name) return [`src/engine/${file}.js`, name];
  }
  if (!engine.Motor.criar) return ['src/engine/motor.js', 'Motor.criar'];
  const motor = engine.Motor.criar({ semente: 'ensaio', nome: 'ensaio' });
  const member = ['mundo', 'executar', 'hash'].find((name) => !(name in motor));
  if (member) return ['src/engine/motor.js', `Motor.${member}`];
}

/**
 * The game's balance. A table or single number that it no longer exports keeps our figure.
 * @param {string} builtinJson
 * @returns {string}
 */
export function tables(builtinJson) {
  const all = JSON.parse(builtinJson);
  for (const [name, ours] of Object.entries(all)) {
    const theirs = content[name] ?? rules[name] ?? ours;
    const isNumbers = ['CONFIG', 'VENDINHA', 'LIMIARES', 'TEMPO', 'XP'].includes(name);
    all[name] = isNumbers ? { ...ours, ...theirs } : theirs;
  }
  if (typeof content.xpParaNivel === 'function') {
    const starts = Array.from({ length: LEVELS }, (_, below) => content.xpParaNivel(below + 1));
    all.NIVEIS = starts.filter(Number.isFinite);
  }
  return JSON.stringify(all);
}

/** @type {(seed: string, name: string) => string} */
export const found = (seed, name) =>
  JSON.stringify(engine.Motor.criar({ semente: seed, nome: name }).mundo);

/** @type {(saved: string) => string} */
export const hash = (saved) => String(new engine.Motor(revive(saved)).hash);

/** @type {(saved: string) => number} A handle for the functions below, to be released. */
export const restore = (saved) => keep(revive(saved));

/** @type {(game: number) => number} */
export const fork = (game) => keep(thaw(frozen(game)), frozen(game));

/** @type {(game: number) => boolean} */
export const release = (game) => games.delete(game);

/** @type {(game: number) => string} */
export const save = (game) =>
  JSON.stringify(games.get(game).motor.mundo, (_, it) =>
    it === undefined || (typeof it === 'number' && !Number.isFinite(it)) ? { [ODD]: String(it) } : it,
  );

/**
 * What `save` would give if the world that Pipo reads as `seen` were `supposed` instead.
 * @type {(game: number, seen: string, supposed: string) => string}
 */
export const suppose = (game, seen, supposed) =>
  JSON.stringify(changed(games.get(game).motor.mundo, JSON.parse(seen), JSON.parse(supposed)));

/** @type {(game: number) => string} */
export const world = (game) => joined(frozen(game));

/**
 * @param {number} game
 * @param {number} atMs
 * @returns {[string, boolean]} The world then, and whether its bulky parts, being as they are now,
 *   were left out.
 */
export function project(game, atMs) {
  const now = frozen(game);
  const then = freeze(time.projetar(thaw(now), atMs));
  const isLean = BULKY.every((key) => then.get(key) === now.get(key));
  if (isLean) BULKY.forEach((key) => then.delete(key));
  return [joined(then), isLean];
}

/** @type {(game: number) => number} */
export const seq = (game) => Number(games.get(game).motor.mundo.seq) || 0;

/**
 * A replay spends its time here, so it leaves to Rust all that it can.
 * @param {number} handle
 * @param {string} commandJson
 * @param {boolean} isPlain Whether Rust has seen that the row needs no screening.
 * @returns {string} An `Answer` of answer.rs.
 */
export function apply(handle, commandJson, isPlain) {
  const game = games.get(handle);
  game.frozen = undefined;
  const command = isPlain ? JSON.parse(commandJson) : screened(commandJson);
  const { ok, erro, eventos } = game.motor.executar(command);
  const { mundo } = game.motor;
  const events = [];
  for (const it of eventos ?? []) events.push([it?.tipo, it?.ator, it?.comuns, it?.dados?.xp, it?.dados]);
  const isKnown = ok || command.tipo in rules.REGRAS || command.tipo === 'PASSAR_DIA';
  const refusal = ok ? null : { reason: erro, unknown: isKnown ? null : command.tipo };
  const answer = JSON.stringify([mundo.seq, refusal, events]);
  // Neither is hashed, and the log has no repeated ids for `aplicados` to filter.
  if (mundo.aplicados) mundo.aplicados = emptied(mundo.aplicados);
  if (mundo.feed) mundo.feed = emptied(mundo.feed);
  return answer;
}

/** @type {(list: any) => any} */
const emptied = (list) => (Array.isArray(list) ? [] : list.constructor === Object ? {} : list);

/** @type {(world: Json, frozen?: Frozen) => number} */
function keep(world, frozen) {
  games.set(++gamesMade, { motor: new engine.Motor(world), frozen });
  return gamesMade;
}

/** @type {(saved: string) => Json} */
function revive(saved) {
  /** @type {(it: any) => any} */
  const mend = (it) => {
    if (typeof it !== 'object' || it === null) return it;
    if (ODD in it) return it[ODD] === 'undefined' ? undefined : Number(it[ODD]);
    for (const key of Object.keys(it)) it[key] = mend(it[key]);
    return it;
  };
  return saved.includes('{"\\u0000":') ? mend(JSON.parse(saved)) : JSON.parse(saved);
}

/** @type {(handle: number) => Frozen} */
function frozen(handle) {
  const game = games.get(handle);
  return (game.frozen ??= freeze(game.motor.mundo));
}

/** @type {(world: Json) => Frozen} */
function freeze(world) {
  const asItWas = unread.get(world);
  const parts = Object.keys(world).map((key) => [key, asItWas?.get(key) ?? JSON.stringify(world[key])]);
  return new Map(parts.filter(([, json]) => json !== undefined));
}

/**
 * A copy of a world that parses each part when it is first read. A rehearsal reads few of them.
 * @type {(parts: Frozen) => Json}
 */
function thaw(parts) {
  const world = {};
  unread.set(world, new Map(parts));
  for (const key of parts.keys()) {
    if (!lazyParts.has(key)) lazyParts.set(key, lazyPart(key));
    Object.defineProperty(world, key, lazyParts.get(key));
  }
  return world;
}

/** @type {(key: string) => PropertyDescriptor} */
function lazyPart(key) {
  /** @type {(world: Json, value: unknown) => unknown} */
  const settle = (world, value) => {
    unread.get(world).delete(key);
    Object.defineProperty(world, key, { value, writable: true });
    return value;
  };
  return {
    configurable: true,
    enumerable: true,
    get() {
      return settle(this, JSON.parse(unread.get(this).get(key)));
    },
    set(value) {
      settle(this, value);
    },
  };
}

/** @type {(parts: Frozen) => string} */
const joined = (parts) => `{${Array.from(parts, ([key, json]) => `${JSON.stringify(key)}:${json}`)}}`;

/**
 * A row as the engine can safely take it. Odd shapes go through, since browsers run them too;
 * one that could spoil the context loses all but its time.
 * @param {string} json
 * @returns {Json}
 */
function screened(json) {
  const row = JSON.parse(json);
  if (typeof row !== 'object' || row === null) return { id: '', tipo: '' };
  if (!Number.isFinite(row.em)) delete row.em;
  if (typeof row.data !== 'string') delete row.data;
  const isSafe =
    typeof row.tipo === 'string' &&
    Object.keys(row).every((key) => PROSE.has(key) || !(INHERITED.has(key) || inherits(row[key])));
  return isSafe ? row : { id: '', tipo: '', em: row.em, data: row.data };
}

/**
 * A copy of `real` that differs from it as `supposed` does from `seen`, so it keeps the fields
 * that Pipo cannot read.
 * @type {(real: any, seen: any, supposed: any) => any}
 */
function changed(real, seen, supposed) {
  if (JSON.stringify(seen) === JSON.stringify(supposed)) return real;
  if (![real, seen, supposed].every((it) => it && typeof it === 'object')) return supposed;
  const part = (key) => changed(real[key], seen[key], supposed[key]);
  if (Array.isArray(supposed)) return supposed.map((_, index) => part(index));
  const keys = Object.keys({ ...real, ...supposed }).filter((key) => key in supposed || !(key in seen));
  return Object.fromEntries(keys.map((key) => [key, part(key)]));
}

/** @type {(value: unknown) => boolean} */
const inherits = (value) =>
  typeof value === 'object' && value !== null
    ? Object.entries(value).flat().some(inherits)
    : INHERITED.has(value);
