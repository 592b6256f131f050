// The balance tables.

import tables from './tabelas.js';

export const {
  CONFIG, VENDINHA, LIMIARES, TEMPO, XP, ESTACOES, CULTURAS, PRODUTOS, CONSTRUCOES, OBRAS,
  PROBLEMAS, EMOCOES, MISSOES, SPRITES,
} = tables;

/** @type {(level: number) => number} */
export const xpParaNivel = (level) => 5 * (level - 1) * level;

/** @type {(xp: number) => number} */
export const nivelDe = (xp) => Math.floor((1 + Math.sqrt(1 + 4 * Math.floor(xp / 5))) / 2);

/** @type {(item: string) => number} */
export const precoDe = (item) => (CULTURAS[item] ?? PRODUTOS[item])?.preco ?? 0;
