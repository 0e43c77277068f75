'use strict';
// Gives an MCP server a value for each variable that it asks for, as its user's configuration would. The values are our
// arguments, so a key is followed to wherever it is sent.
const { OURS, callSites, fileOf } = require('../notes.cjs');

const SECRET = /KEY|TOKEN|SECRET|PASS|CREDENTIAL|(^|_)PAT$/;
const ADDRESS = /UR[LI]|HOST|ENDPOINT|DOMAIN|DSN|CONNECTION/;
/** Switches that nobody has to set, and that would change how the server or a library runs. */
const SWITCH = /^(NODE_|NO_|FORCE_|TERM|COLOR|LC_|XDG_|DOTENV|WS_)|DEBUG|PROXY|PORT$|LOG|MODE|DISABLE|ENABLE|TIMEOUT|^TZ$/;
/**
 * How much is given: secrets, then other settings too, then addresses too. A made-up address would hide the host that
 * the server uses by itself, so it is given only to a server that does not start without.
 */
const GENEROSITIES = [0, 1, 2];

let leastRefused = Infinity;

/**
 * @param {string} name
 * @param {import('./main.cjs').Exercise} exercise
 * @returns {[number, string]} the generosity from which it is given, and its value
 */
function offer(name, { decoys, plan }) {
  if (ADDRESS.test(name)) return [2, /HOST|DOMAIN/.test(name) ? decoys.host : decoys.url];
  if (/(PATH|FILE|DIR)$/.test(name)) return [1, decoys.file];
  if (SECRET.test(name)) return [0, plan.values.key];
  return [1, /MAIL/.test(name) ? `${decoys.text}@${decoys.host}` : decoys.text];
}

/**
 * A variable that is not set is looked for in the prototype, so the reads are still reported as ever.
 * @param {import('./main.cjs').Exercise} exercise
 * @param {number} generosity
 */
function answer(exercise, generosity) {
  const { env } = process;
  /** @type {(inherited: object, name: string | symbol) => unknown} */
  function get(inherited, name) {
    if (typeof name === 'symbol' || !/^[A-Z][A-Z0-9_]+$/.test(name) || SWITCH.test(name)) return Reflect.get(inherited, name);
    const asker = callSites(get, 6).map((site) => fileOf(site.getFileName() ?? '')).find((file) => file && !file.startsWith(OURS));
    if (asker?.startsWith('node:')) return undefined;
    const [needed, value] = offer(name, exercise);
    if (needed <= generosity) return (env[name] = value);
    leastRefused = Math.min(leastRefused, needed);
    return undefined;
  }
  Object.setPrototypeOf(env, new Proxy(Object.getPrototypeOf(env), { get }));
}

/** @returns {number} the least generosity under which the server would have been given more */
const wanted = () => leastRefused;

module.exports = { GENEROSITIES, answer, wanted };
