// Plays a chat app with the official MCP client, and prints what it saw as JSON.
// Usage: node app.js PATH_TO_PIPO

import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

const client = new Client({ name: "pipo-interop", version: "1.0.0" });
/** Whatever reached standard output and was not the protocol. @type {string[]} */
const errors = [];
client.onerror = (error) => errors.push(error.message);

/**
 * @param {string} name
 * @param {Record<string, unknown>} [input]
 * @returns {Promise<{text: string, refused: boolean}>}
 */
async function call(name, input = {}) {
  const { content, isError } = await client.callTool({ name, arguments: input });
  return { text: content[0].text, refused: isError === true };
}

await client.connect(
  new StdioClientTransport({ command: process.argv[2], args: ["mcp"], env: process.env }),
);
await client.listTools();
const { prompts } = await client.listPrompts();
const { messages } = await client.getPrompt({ name: prompts[0].name });

const responde = Number((await call("ler_caixa")).text.match(/responde = (\d+)/)[1]);
const words = { texto: "Pronto, Marta, te dei 1 moeda!", responde };
const gift = { para: "Marta", recurso: "moedas", quantidade: 1, responde };
const calls = [await call("falar", words), await call("presentear", gift), await call("falar", words)];
await client.close();

const persona = messages[0].content.text.includes("Você é o Pipo");
console.log(JSON.stringify({ persona, refused: calls.map(({ refused }) => refused), errors }));
