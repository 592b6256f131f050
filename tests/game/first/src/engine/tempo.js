// Growth.

import { CULTURAS, LIMIARES } from './conteudo.js';

/** @type {(plant: any) => number} */
const totalMs = (plant) => CULTURAS[plant.cultura].minutos * 60000;

/** @type {(plant: any) => boolean} */
export const estaMadura = (plant) => plant.progresso >= totalMs(plant);

/** @type {(world: any) => number} */
export function velocidade({ comuns, vila }) {
  let speed = 1 + (comuns.harmonia - 50) / 250;
  if (vila.concluidas.includes('velocidade')) speed += 0.1;
  if (comuns.agua < LIMIARES.secaAgua) speed -= 0.15;
  return Math.max(0.5, speed);
}

/** @type {(world: any, ms: number) => void} */
export function avancarTempo(world, ms) {
  world.agora ||= ms;
  if (ms <= world.agora) return;
  const gain = (ms - world.agora) * velocidade(world);
  for (const plant of Object.values(world.herdades).flatMap((farm) => farm.tiles)) {
    if (!plant || plant.problema || estaMadura(plant)) continue;
    let next = Math.min(totalMs(plant), plant.progresso + gain);
    const stop = plant.pedidos[0]?.em * totalMs(plant);
    if (plant.progresso < stop && stop <= next) [next, plant.problema] = [stop, plant.pedidos.shift().tipo];
    if (next >= totalMs(plant)) plant.maduraEm = ms;
    plant.progresso = next;
  }
  world.agora = ms;
}

/** @type {(world: any, ms: number) => any} */
export function projetar(world, ms) {
  if (!world.agora || ms <= world.agora) return world;
  const copy = structuredClone(world);
  avancarTempo(copy, ms);
  return copy;
}
