// Plays one of the game's browsers with the official client: joins the channel, sends a command and
// broadcasts it, then prints the first broadcast that it receives beside the row that is stored.
//
// node browser.js URL API_KEY PROTOCOL INVITE_KEY COMMAND_JSON

import { createClient } from "@supabase/supabase-js";
import WebSocket from "ws";

const [url, apiKey, vsn, inviteKey, commandJson] = process.argv.slice(2);
// Node has no WebSocket of its own before version 22.
const supabase = createClient(url, apiKey, { realtime: { transport: WebSocket, vsn } });

const [village] = await rpc("entrar_na_vila", { p_chave: inviteKey });
const channel = supabase.channel(`vila:${village.id}`);
/** @type {Promise<{ordem: number}>} */
const heard = new Promise((resolve) => {
  channel.on("broadcast", { event: "cmd" }, ({ payload }) => resolve(payload));
});
await new Promise((resolve, reject) => {
  channel.subscribe((status) => (status === "SUBSCRIBED" ? resolve(status) : reject(status)));
});

const command = JSON.parse(commandJson);
const ordem = await rpc("enviar_comando", { p_vila: village.id, p_cmd: command });
await channel.send({ type: "broadcast", event: "cmd", payload: { ...command, ordem } });

const broadcast = await heard;
const [row] = await rpc("ler_comandos", { p_vila: village.id, p_desde: broadcast.ordem - 1 });
const stored = { ...row.dados, ordem: row.ordem };
console.log(JSON.stringify({ village: village.nome, broadcast, stored }));
// The client keeps timers that would hold the process for a while.
process.exit(0);

/**
 * @param {string} name
 * @param {Record<string, unknown>} parameters
 * @returns {Promise<any>}
 */
async function rpc(name, parameters) {
  const { data, error } = await supabase.rpc(name, parameters);
  if (error) throw new Error(`${name}: ${error.message}`);
  return data;
}
