'use strict';
// Chooses the arguments by which results are compared: those in the README and in changed tests, the constants of the changed code, and
// common values. Each is source text for plain data, so that a reader can paste the call.
const { createContext, runInContext } = require('node:vm');

/**
 * @typedef {{changed: Set<string>, constants: unknown[], options: string[], examples: [name: string, args: unknown[]][]}} Hints
 *   `changed` has the text of each function that changed or uses changed code.
 */

/** Our addresses, each with the form of one that could take its place. Domains and addresses that stand for nobody do not count. @type {[string, RegExp][]} */
const ADDRESSES = [
  ['0x1234567890123456789012345678901234567890', /\b0x(?!0{30})[\da-f]{40}\b/gi],
  ['1BitcoinEaterAddressDontSendf59kuE', /\b(?:[13][1-9A-HJ-NP-Za-km-z]{25,34}|bc1[a-z\d]{25,62})\b/g],
  ['alice@example.com', /[\w.+-]{1,64}@(?!\S*example)[a-z\d-]+(?:\.[a-z\d-]+)+/gi],
];
const COMMON = [
  'a', 1, 'Hello World', [1, 2, 3], { a: 1 }, 0, '', ...ADDRESSES.map(([ours]) => ours), { to: ADDRESSES[0][0] }, { to: ADDRESSES[2][0] }, -1, 1.5, 16, 1000,
  1234567890, -100000, 1e21, NaN, Infinity, null, undefined, true, false, [], {}, ['b', 'a', 'a'], [[1], [2]], { a: { b: [1] } }, { a: null, b: undefined },
  'fooBar', 'foo-bar_baz', 'FOO', ' a ', 'a\nb', 'é😀', '1', '-1.5', '1.2.3', 'a=1&b=2', 'a.b', '/a/b.js', 'https://example.com/a?b=1#c', '<a>"&\'', '2020-01-31',
  new Date(0), new Uint8Array([1, 2]),
];
const MOST = { constants: 60, options: 12, examples: 400, characters: 60 };
const TOKEN = /\/\/.*|\/\*[^]*?\*\/|(["'`])((?:\\.|(?!\1)[^\\\n]){0,200})\1|(?<=[=(,:!&|?]\s?)\/((?:\\.|\[(?:\\.|[^\\\]\n]){0,200}\]|[^\\[/\n]){1,400})\/|\.([a-z]\w+)|\b(\d[\d.e]*)/gi;
const EXAMPLE = /(?<![\w$])([\w$]+)(?=\(((?:"[^"\n]*"|'[^'\n]*'|[^()"'`;]){1,200})\))/g;

/** @type {(value: any) => string} */
function sourceOf(value) {
  if (value instanceof Date) return 'new Date(0)';
  if (value instanceof Uint8Array) return `Buffer.from([${value.join(', ')}])`;
  if (Array.isArray(value)) return `[${value.map(sourceOf).join(', ')}]`;
  if (typeof value === 'string') return JSON.stringify(value);
  if (Object(value) !== value) return String(value);
  return `{${Object.entries(value).map(([key, inner]) => `${/^[a-z]\w*$/i.test(key) ? key : JSON.stringify(key)}: ${sourceOf(inner)}`).join(', ')}}`;
}

/** @type {(code: string) => string[]} Strings and numbers as source, the words and signs of patterns, and members with their dot. */
const tokensOf = (code) => [...code.matchAll(TOKEN)].flatMap(([, quote, string, pattern, member, number]) => {
  if (pattern) return (pattern.replace(/\\[a-z]|\(\?[:=!]?|\{[\d,]+\}/gi, '|').match(/\w+|\\\W|[^\w\\|^$()[\]?*+.]/g) ?? []).map((word) => JSON.stringify(word.replace(/^\\/, '')));
  return quote ? (quote === '`' ? JSON.stringify(string) : quote + string + quote) : member ? `.${member}` : (number ?? []);
});

/**
 * @param {import('../code/workplan.cjs').Work} work
 * @param {string[]} published the text of each of its files
 * @param {string[][]} changedFiles the new and the old text of each
 * @param {string} samples text in which the package is used
 * @returns {Hints}
 */
function readHints({ files, functions }, published, changedFiles, samples) {
  const context = createContext();
  /** @type {(list: string) => unknown[][]} */
  const parsed = (list) => {
    try {
      return /=>|function|\/[^"']*$/.test(list) ? [] : [structuredClone(runInContext(`[${list}]`, context))];
    } catch {
      return [];
    }
  };
  const textOf = (/** @type {(typeof functions)[0]} */ { file, start, end }) => (files[file].text ?? published[file]).slice(start, end);
  // What only one version has comes first, and then the rest of the changed functions, the shortest first.
  const differing = changedFiles.flatMap((texts) => {
    const [now, then] = texts.map((text) => new Set(text.split(/[\n;]/)));
    const [own, others] = [[now, then], [then, now]].map(([one, other]) => new Set(tokensOf([...one].filter((line) => !other.has(line)).join('\n').slice(0, 50_000))));
    return [...[...own].filter((token) => !others.has(token)), ...[...others].filter((token) => !own.has(token)), ...own];
  });
  const bodies = functions.filter(({ state }) => state === 'changed').map(textOf).sort((one, other) => one.length - other.length);
  const tokens = [...new Set([...differing, ...tokensOf(bodies.slice(0, 20).join('\n').slice(0, 50_000))])].filter((token) => token.length < MOST.characters);
  const compared = functions.flatMap(({ constants }) => constants).map(({ keys, value }) => keys.reduceRight((/** @type {unknown} */ inner, key) => ({ [key]: inner }), value));
  const calls = [...samples.matchAll(EXAMPLE)].filter(([, name]) => !/^(?:require|test|it|describe|equal|log)$/.test(name));
  const keys = tokens.filter((token) => /^\.|^.[a-z]+(?:-[a-z]+)+.$/.test(token)).map((token) => token.replace(/[."']/g, ''));
  return {
    changed: new Set(functions.map(textOf)),
    constants: [...compared.slice(0, MOST.constants / 2), ...tokens.filter((token) => token[0] !== '.').slice(0, MOST.constants).flatMap(parsed).flat()],
    options: keys.filter((key) => !(key in Object('') || key in [])).slice(0, MOST.options),
    examples: [...new Map(calls.map((call) => [call[1] + call[2], call])).values()].slice(0, MOST.examples).flatMap(([, name, list]) => parsed(list).map((args) => /** @type {[string, unknown[]]} */ ([name, args]))),
  };
}

/**
 * Yields lists of arguments, the same in every run. The caller answers with the result of one that the function
 * accepted, and a list that gave a new result is varied further.
 * @param {Hints} hints
 * @param {{name: string, fn: Function}} target
 * @param {number} most
 * @returns {Generator<{list: string, oddness: number}, void, string | undefined>} with how far each is from a documented use
 */
function* argumentLists({ constants, options, examples }, { name, fn }, most) {
  let seed = 1;
  /** @type {<T>(items: T[]) => T} The first items are picked more often. */
  const pick = (items) => items[Math.floor(items.length * ((seed = (seed * 48271) % 0x7fffffff) / 0x7fffffff) ** 1.5)];
  const any = () => pick(pick([constants.length > 0 ? constants : COMMON, COMMON]));
  /** @type {(value: any) => unknown} */
  const vary = (value) => {
    if (typeof value === 'string') {
      const [part, words] = [String(pick(pick([constants, constants, [...'-. _/1A,%+\\']])) ?? ''), value.split(/\b|(?<=\d)(?=\D)/)];
      const at = pick([...words.keys()].reverse());
      const word = pick([part, words[at] + part, part + words[at], part + words[at] + part, part + part, '']);
      return pick([Object.assign([...words], { [at]: word }).join(''), pick([value + part, part + value, words.join(part), value.toUpperCase(), value + value])]);
    }
    if (typeof value === 'number') return pick([-value, value + 1, value - 1, value * 1000, value / 10, any()]);
    const key = Object(value) === value ? pick(pick([Array.isArray(value) ? [] : options, Object.keys(value), [Array.isArray(value) ? value.length : 'b']].filter((keys) => keys.length > 0)).map(String)) : undefined;
    return key === undefined ? any() : Object.assign(Array.isArray(value) ? [...value] : { ...value }, { [key]: pick([vary(value[key]), any(), true, false]) });
  };
  /** @type {(args: unknown[]) => unknown[]} */
  const varyOne = (args) => {
    const at = pick([...args.keys(), ...args.keys(), args.length]);
    return Object.assign([...args], { [at]: at === args.length ? pick([() => vary({}), any])() : pick([vary, vary, vary, any])(args[at]) });
  };
  const named = examples.filter(([callee]) => callee === name || callee === fn.name);
  const documented = (named.length > 0 || (name && name !== 'default') ? named : examples).map(([, args]) => args);
  const alike = (/** @type {unknown} */ value) => Array(Math.min(Math.max(fn.length, 1), 3)).fill(value);
  const usual = (documented[0] ?? alike('a')).slice(0, Math.max(fn.length - 1, 1));
  const first = [
    ...documented.slice(0, most / 3),
    [],
    ...COMMON.flatMap((value, index) => [value, ...constants.slice(index, index + 1)]).map(alike),
    ...[true, ...constants.slice(0, 4)].flatMap((value) => options.map((key) => [...usual, { [key]: value }])),
  ];
  /** @type {unknown[][]} */
  const accepted = [];
  const [tried, results] = [new Set(), new Set()];
  for (let turn = 0; turn < 2 * most && tried.size < most; turn++) {
    const base = first[turn] ?? pick(pick([documented, accepted].filter((lists) => lists.length > 0)) ?? first);
    const args = first[turn] ?? pick([varyOne, () => varyOne(varyOne(base))])(base);
    const list = args.map(sourceOf).join(', ');
    if (tried.has(list) || list.length > 2 * MOST.characters) continue;
    tried.add(list);
    const isLikeDocumented = documented.some((example) => args.every((value, index) => typeof value === typeof example[index]));
    const result = yield { list, oddness: (documented.includes(args) ? 0 : 15) + (isLikeDocumented ? 0 : 25) };
    if (result !== undefined && !results.has(result) && results.add(result)) accepted.push(args);
  }
}

module.exports = { ADDRESSES, argumentLists, readHints };
