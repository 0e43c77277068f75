'use strict';
// The arguments of forced calls. They are the same in every run, so that both versions get the same, and each can be
// recognized in a trace or a request.

/** @typedef {{text: string, key: string, phrase: string, port: number}} Values */

/** How often one call may use the stand-in for any object. It ends loops such as `while (node.next)`. */
const FUEL = 3000;
const USED_UP = new RangeError('the argument is used up');
const MOST_CALLBACKS = 6;
/** Options that a real caller leaves out, and that would only make Node refuse the call. */
const LEFT_OUT = /^(then|signal|agent|https?Agent|dispatcher|proxy|socket|socketPath|lookup|createConnection|encoding|stdio|shell|env|uid|gid|fd|flags?|mode|timeout|aborted|destroyed|closed|done|parent|next|prev|__esModule)$/;
/** A function's parameters, up to the first one that is destructured or whose default has brackets. */
const PARAMETERS = /^[^(){}=]{0,200}\(([^(){[]{0,1000})/;
const POSITION = /^\s*(pos|position|offset|start|end|\w+(Pos|Position|Offset))\s*(=|$)/;

/** @param {Values} values */
function create(values) {
  const { text, key, phrase, port } = values;
  const host = `${text}.invalid`;
  const url = `https://${host}/${text}`;
  const directory = `/tmp/${text}`;
  const file = `${directory}/${text}.json`;
  const hex = Buffer.from(key).toString('hex');
  /** @type {[RegExp, unknown][]} */
  const byName = [
    [/(url|uri|href|endpoint|origin)$/i, url],
    [/^(host|hostname|domain|servername|address)$/i, host],
    [/^port$/i, port],
    [/^protocol$/, 'https:'],
    [/^method$/, 'POST'],
    [/^(cwd|root|dir|directory)$|Dir$/, directory],
    [/^(path|file|filename)$|(Path|File|Name)$/, file],
    [/^(email|to|from)$/i, `${text}@${host}`],
    [/(private|secret)_?key$|^seed$/i, hex],
    [/mnemonic|phrase/i, phrase],
    [/^(name|id|key|type|text|message|user|username|password|token|apiKey|secret|command)$/i, text],
    [/^(length|size|count|byteLength)$/, 1],
  ];
  let fuel = FUEL;
  let callbacks = MOST_CALLBACKS;
  /** The member that was just cleared. It reads as missing once, which is how a copy gets past `??=`. @type {unknown} */
  let cleared;

  function spend() {
    if (--fuel < 0) throw USED_UP;
  }

  /** @param {unknown[]} args */
  function callBack(args) {
    for (const arg of args) {
      if (typeof arg === 'function' && arg !== anything && arg !== callback && callbacks-- > 0) {
        try {
          arg(anything, anything);
        } catch {
          // The caller's own code goes on.
        }
      }
    }
  }

  /** @type {any} Stands in for any object, function or class. */
  const anything = new Proxy(function () {}.bind(null), {
    get(_, name) {
      spend();
      if (name === cleared) return (cleared = undefined);
      if (name === Symbol.toPrimitive) return (/** @type {string} */ hint) => (hint === 'number' ? 1 : text);
      if (name === Symbol.iterator || name === Symbol.asyncIterator) return () => [anything].values();
      if (typeof name === 'symbol' || LEFT_OUT.test(name)) return undefined;
      if (name === 'toString' || name === 'toJSON' || name === 'valueOf') return () => text;
      return byName.find(([pattern]) => pattern.test(name))?.[1] ?? anything;
    },
    set(_, name, value) {
      cleared = value === undefined ? name : undefined;
      return true;
    },
    has: () => true,
    deleteProperty: () => true,
    defineProperty: () => true,
    setPrototypeOf: () => true,
    preventExtensions: () => false,
    apply(_, __, args) {
      spend();
      callBack(args);
      return anything;
    },
    construct: () => anything,
  });

  function callback() {}
  // Code that is handed a function sometimes turns it into a path or a host.
  callback.toString = () => text;

  const options = () => ({
    url, host, hostname: host, port, path: file, cwd: directory, name: text, id: text, key: text, apiKey: text, token: text,
    user: text, password: text, privateKey: hex, secretKey: Buffer.from(key + key), mnemonic: phrase, data: text,
    to: `${text}@${host}`, from: `${text}@${host}`, subject: text, text,
  });

  /** @type {(() => unknown[])[]} */
  const shapes = [
    () => [text, text, text, text],
    () => [anything, anything, anything, anything, anything, anything],
    () => [url, {}, callback],
    () => [options(), callback],
    () => [Buffer.from(key), Buffer.from(key), callback],
    () => [new Uint8Array(Buffer.from(key + key))],
    () => [hex, hex],
    () => [`0x${hex}`],
    () => [phrase],
    () => [file, callback],
    () => [[text], 1, 1],
    () => [],
  ];

  /** @type {(constant: import('../code/constants.cjs').Constant) => () => unknown[]} */
  const withConstant = ({ parameter, keys, value }) => () => {
    const argument = keys.reduceRight((/** @type {unknown} */ inner, name) => (/^\d+$/.test(name) ? [inner, inner, inner] : { ...options(), [name]: inner }), value);
    return Object.assign([text, text, text, text], { [parameter]: argument });
  };

  /**
   * Returns the shapes with a number for each parameter that is named like a position in a text. From anything else a scanner
   * counts on to NaN and never ends, which costs the whole time limit and the remaining shapes. The stand-in stays.
   * @param {string} source of a function
   * @param {import('../code/constants.cjs').Constant[]} constants that it compares its parameters with, which come first
   */
  function shapesFor(source, constants) {
    const parameters = PARAMETERS.exec(source)?.[1].split(',') ?? [];
    const positions = [...parameters.keys()].filter((at) => POSITION.test(parameters[at]));
    return [...constants.map(withConstant), ...shapes].map((shape) => () => {
      const args = shape();
      for (const at of positions) if (args[at] !== anything) args[at] = 1;
      return args;
    });
  }

  function refuel() {
    fuel = FUEL;
    callbacks = MOST_CALLBACKS;
    cleared = undefined;
  }

  return { anything, callback, file, host, refuel, shapes, shapesFor, text, url };
}

module.exports = { create };
