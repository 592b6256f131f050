// What differs between the two versions. This one has things that Pipo has never heard of.

import { CONFIG, CONSTRUCOES, CULTURAS, ESTACOES, OBRAS, PRODUTOS } from './conteudo.js';
import { add, need, pay } from './mundo.js';

CONFIG.moedaPorMinuto = 0.5;
CULTURAS.uva = {
  nome: 'Uva', minutos: 4.5, nivel: 1, xp: 4, rende: 3, semente: 1, preco: 9, agua: 1, solo: 0,
  estacoes: ESTACOES, harmonia: null, icone: '🍇',
};
PRODUTOS.suco = { nome: 'Suco', maquina: 'prensa', entrada: { uva: 2 }, minutos: 2, xp: 5, preco: 30 };
CONSTRUCOES.prensa = { nome: 'Prensa', efeito: 'prensa', nivel: 1, custo: { madeira: 2, moedas: 5 } };
CONSTRUCOES.composteira.semVaga = true;
OBRAS.mercado = { nome: 'Mercado', bonus: 'feira', custo: { madeira: 30, moedas: 90 } };
OBRAS.festa = { nome: 'Festa', bonus: 'alegria', custo: { moedas: 150 } };
OBRAS.biblioteca = { nome: 'Biblioteca', bonus: 'leitura', custo: { madeira: 50, pedra: 30 } };

const TAKEN_A_DAY = 50;

export const changes = {
  messageUnits: 280,
  commands: {
    GUARDAR({ world, me, emit }, { moedas }) {
      pay(me, { moedas: need(moedas > 0 && moedas, 'Quanto?') });
      add((world.vila.fundo ??= {}), { moedas });
      emit('GUARDOU', { moedas });
    },
    PEGAR({ world, me, emit }, { moedas }) {
      need(moedas > 0 && world.vila.fundo?.moedas >= moedas, 'O fundo não tem tanto.');
      const taken = (me.pegou?.tick === world.tick ? me.pegou.moedas : 0) + moedas;
      need(taken <= TAKEN_A_DAY, 'Por hoje chega.');
      me.pegou = { tick: world.tick, moedas: taken };
      world.vila.fundo.moedas -= moedas;
      add(me.inventario, { moedas });
      emit('PEGOU', { moedas });
    },
  },
  /** @type {(order: any) => any} */
  order: (order) => ({ ...order, minutos: 7.5, moedas: order.moedas + 7.5 * CONFIG.moedaPorMinuto }),
};
