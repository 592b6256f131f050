// Pipo's side of the bridge to the game's engine. Worlds and commands cross it as JSON text.

import * as engine from './src/engine/motor.js';
import * as content from './src/engine/conteudo.js';
import * as rules from './src/engine/regras.js';
import * as time from './src/engine/tempo.js';

/** @typedef {Record<string, any>} Json */
/** @typedef {{mundo: Json, hash: string, executar(command: Json): Json}} Motor */

const LEVELS = 200;
/** The fields that are shown and never looked up, so that any word may stand in them. */
const PROSE = new Set(['texto', 'sobre', 'nome', 'nomeHerdade', 'sprite']);
/** The engine looks ids up in plain objects and lists, where these would find something. */
const INHERITED = new Set([...Object.getOwnPropertyNames(Object.prototype), 'length']);

/** @type {Map<number, Motor>} */
const motors = new Map();
let motorsMade = 0;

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
  return forRust(all);
}

/** @type {(seed: string, name: string) => string} */
export const found = (seed, name) =>
  JSON.stringify(engine.Motor.criar({ semente: seed, nome: name }).mundo);

/** @type {(saved: string) => string} */
export const hash = (saved) => String(new engine.Motor(JSON.parse(saved)).hash);

/**
 * @param {string} saved
 * @returns {number} A handle for the functions below, to be released.
 */
export function restore(saved) {
  motors.set(++motorsMade, new engine.Motor(JSON.parse(saved)));
  return motorsMade;
}

/** @type {(motor: number) => boolean} */
export const release = (motor) => motors.delete(motor);

/** @type {(motor: number) => string} */
export const save = (motor) => JSON.stringify(motors.get(motor).mundo);

/**
 * What `save` would give if the world that Pipo reads as `seen` were `supposed` instead.
 * @type {(motor: number, seen: string, supposed: string) => string}
 */
export const suppose = (motor, seen, supposed) =>
  JSON.stringify(changed(motors.get(motor).mundo, JSON.parse(seen), JSON.parse(supposed)));

/** @type {(motor: number) => string} */
export const world = (motor) => forRust(motors.get(motor).mundo);

/** @type {(motor: number, atMs: number) => string} */
export const project = (motor, atMs) => forRust(time.projetar(motors.get(motor).mundo, atMs));

/** @type {(motor: number) => number} */
export const seq = (motor) => Number(motors.get(motor).mundo.seq) || 0;

/**
 * @param {number} handle
 * @param {string} commandJson
 * @returns {string} An `Answer` of referee.rs.
 */
export function apply(handle, commandJson) {
  const motor = motors.get(handle);
  const command = screened(commandJson);
  const { ok, erro, eventos } = motor.executar(command);
  const answer = forRust({
    ok,
    reason: erro,
    unknown: command.tipo in rules.REGRAS || command.tipo === 'PASSAR_DIA' ? null : command.tipo,
    seq: motor.mundo.seq,
    events: Array.from(eventos ?? [], (event) => ({
      kind: event?.tipo,
      actor: event?.ator,
      commons: event?.comuns,
      // An event names its parts as the command does, and may leave some out.
      details: { ...command, xp: 0, ...event?.dados },
    })),
  });
  // Neither is hashed, and the log has no repeated ids for `aplicados` to filter.
  for (const key of ['aplicados', 'feed']) {
    const list = motor.mundo[key];
    if (list?.constructor === Object) motor.mundo[key] = {};
    else if (Array.isArray(list)) motor.mundo[key] = [];
  }
  return answer;
}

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

/**
 * JSON less the halves of emoji that the game may cut, which `stringify` alone escapes.
 * @param {unknown} value
 * @returns {string}
 */
function forRust(value) {
  const json = JSON.stringify(value);
  return json.includes('\\ud') ? json.replace(/\\ud[89a-f]..|(\\.)/g, '$1') : json;
}
