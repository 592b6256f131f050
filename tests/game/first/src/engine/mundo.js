// The world, and the small steps that change it.

import { CONFIG } from './conteudo.js';

export class Refusal extends Error {}

/** @type {<T>(value: T, why: string) => T} */
export function need(value, why) {
  if (!value) throw new Refusal(why);
  return value;
}

/** @type {(semente: string, nome: string) => any} */
export function newWorld(semente, nome) {
  const herdades = {};
  for (let i = 0; i < 9; i++) {
    const [x, y] = [i % 3, Math.floor(i / 3)];
    herdades[`h${x}${y}`] = {
      id: `h${x}${y}`, x, y, dono: null, nome: null, fertilidade: 100, poluicao: 0,
      tiles: Array(CONFIG.tilesPorHerdade).fill(null), construcoes: [], producao: {},
    };
  }
  return {
    versao: 1, grade: { l: 3, a: 3 }, semente, nome, tick: 0, ano: 1, estacao: 'Primavera',
    diaDaEstacao: 1, clima: 'sol', dataDoDia: null, agora: 0, seq: 0, herdades, jogadores: {},
    comuns: { agua: 100, floresta: 100, solo: 100, harmonia: 50 },
    vila: { obras: {}, concluidas: [], doado: { madeira: 0, pedra: 0, moedas: 0 } },
    destino: { presagios: [], marcos: [] }, sentimentos: [], aplicados: {}, feed: [],
  };
}

/** @type {(level: number) => number} */
export const clamp = (level) => Math.max(0, Math.min(100, level));

/** @type {(stock: any, cost: any) => boolean} */
export const covers = (stock, cost) => Object.entries(cost).every(([key, n]) => stock[key] >= n);

/** @type {(stock: any, counts: any, times?: number) => void} */
export function add(stock, counts, times = 1) {
  for (const [key, n] of Object.entries(counts)) stock[key] = (stock[key] ?? 0) + n * times;
}

/** @type {(player: any, items: any) => void} */
export function takeFromBarn({ colheita }, items) {
  need(covers(colheita, items), 'Falta no celeiro.');
  add(colheita, items, -1);
  for (const item of Object.keys(items)) if (!colheita[item]) delete colheita[item];
}

/** @type {(player: any, cost: any) => void} */
export function pay({ inventario }, cost) {
  need(covers(inventario, cost), 'Faltam recursos.');
  add(inventario, cost, -1);
}

/** @type {(one: any, other: any, n: number) => void} */
export function bond(one, other, n) {
  add(one.reputacao, { [other.id]: n });
  add(other.reputacao, { [one.id]: n });
}

/** @type {(world: any, farm: any, effect: string) => number} */
export const neighboursWith = (world, { x, y }, effect) =>
  Object.values(world.herdades).filter(
    (other) => Math.abs(other.x - x) + Math.abs(other.y - y) === 1 && other.construcoes.includes(effect),
  ).length;
