// What differs between the two versions. This one has the built-in rules.

export const changes = {
  messageUnits: 140,
  commands: {},
  /** @type {(order: any) => any} */
  order: (order) => order,
};
