import { setTimeout as sleep } from 'node:timers/promises';
import { DorisError } from '../sql/errors.js';
import { Channel, Disconnected } from '../wire/packets.js';
import { failure, ok, refusal, results } from '../wire/replies.js';
import { logIn } from './login.js';

const COMMAND = { quit: 0x01, useDatabase: 0x02, query: 0x03, ping: 0x0e };
const UNKNOWN_COMMAND = 1047;
const PACKET_TOO_LARGE = 1153;
const MAX_ALLOWED_PACKET = 16 * 2 ** 20;

/** Serves one client of an FE's query port until either side ends the connection. */
export async function serve(socket, frontend, server) {
  const channel = new Channel(socket);
  const reply = async (messages) => {
    if (server.faults.latencyMs > 0) await sleep(server.faults.latencyMs);
    channel.send(messages);
  };
  let client;
  try {
    client = await logIn({ channel, reply, frontend }, server);
    while (client) {
      const message = await channel.receive();
      if (message[0] === COMMAND.quit) break;
      await reply(await answer(message, { ...client, frontend }, server));
    }
    channel.socket.end();
  } catch (error) {
    socket.destroy();
    if (!(error instanceof Disconnected)) throw error;
  } finally {
    await client?.session.close();
  }
}

async function answer(message, client, server) {
  if (message.length > MAX_ALLOWED_PACKET) {
    return [failure("Got a packet bigger than 'max_allowed_packet' bytes", PACKET_TOO_LARGE)];
  }
  const text = message.subarray(1).toString();
  switch (message[0]) {
    case COMMAND.ping:
      return [ok()];
    case COMMAND.useDatabase:
      return query(`USE \`${text.replace('.', '`.`')}\``, client, server);
    case COMMAND.query:
      return query(text, client, server);
    default:
      return [failure(`Unsupported command(${message[0]})`, UNKNOWN_COMMAND)];
  }
}

async function query(sql, client, { faults, log }) {
  const { session, frontend, user, secure } = client;
  const entry = { sql, frontend: frontend.index, connection: session.id, user, secure };
  log.push(entry);
  const fault = faults.choose(entry);
  if (!fault) return execute(entry, client);

  entry.fault = fault.kind;
  if (fault.kind === 'stall') return [];
  const { message } = fault;
  if (fault.kind === 'refuse')
    return [refusal({ message: typeof message === 'function' ? message(entry) : message })];
  if (fault.kind !== 'drop') await execute(entry, client);
  if (fault.kind === 'crash') void frontend.kill();
  throw new Disconnected();
}

/** Every statement of the text runs, whether or not the client asked for their results. */
async function execute(entry, { session, wantsEveryResult }) {
  try {
    const outcomes = await session.run(entry.sql);
    entry.statements = outcomes.length;
    return results(wantsEveryResult ? outcomes : outcomes.slice(-1));
  } catch (error) {
    entry.error = error instanceof DorisError ? error.message : `Stand-in bug: ${error.stack}`;
    return [refusal({ message: entry.error, errno: error.errno })];
  }
}
