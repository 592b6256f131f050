// Seeded dice.

/** @type {(text: string) => number} */
export function fnv(text) {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return hash >>> 0;
}

/** @type {(world: any, n: number, channel: string) => any} */
export function dice(world, n, channel) {
  let state = fnv(`${world.semente}|${n}|${channel}`);
  const draw = () => {
    state = (state + 0x6d2b79f5) | 0;
    let t = Math.imul(state ^ (state >>> 15), state | 1);
    t ^= t + Math.imul(t ^ (t >>> 7), t | 61);
    return ((t ^ (t >>> 14)) >>> 0) / 2 ** 32;
  };
  const below = (bound) => Math.floor(draw() * bound);
  return { draw, below, pick: (list) => list[below(list.length)] };
}
