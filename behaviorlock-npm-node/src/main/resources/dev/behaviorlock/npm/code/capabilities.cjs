'use strict';
// Tells which functions of Node, of the browser and of well-known libraries reach beyond the program.

const { GLOBAL, constantOf, originOf } = require('./origins.cjs');
const { keyOf } = require('./syntax.cjs');

/** @typedef {import('./syntax.cjs').Syntax} Syntax */
/** @typedef {{capability: string, detail: string}} Ability */

const HTTP_CLIENTS =
  'axios|got|ky|node-fetch|cross-fetch|isomorphic-fetch|undici|request|superagent|needle|phin|follow-redirects|ws';

/** For each capability: the functions that have it, and words without which a file cannot name one of them. */
const CALLS = Object.entries({
  network: {
    functions: [
      'https?\\.(?:request|get|ClientRequest|createServer|\\*)',
      '(?:net|tls|http2)\\.(?:connect|createConnection|Socket|TLSSocket|create(?:Secure)?Server|\\*)',
      'dgram\\.createSocket',
      'dns\\.(?:lookup|resolve\\w*|reverse|Resolver)',
      `(?:${HTTP_CLIENTS})(?:\\.(?:https?\\.)?(?:get|post|put|patch|delete|head|request|fetch|stream|create|Client|Pool|WebSocket))?`,
      '<global>\\.(?:fetch|XMLHttpRequest|WebSocket|EventSource|importScripts|navigator\\.sendBeacon)',
    ],
    hint: `["'](?:node:)?(?:https?|http2|net|tls|dgram|dns|dns/promises|${HTTP_CLIENTS})["']|fetch|XMLHttpRequest|WebSocket|EventSource|importScripts|sendBeacon`,
  },
  process: {
    functions: [
      'child_process\\.(?:(?:exec|execFile|spawn)(?:Sync)?|fork|\\*)',
      '(?:execa|cross-spawn)(?:\\.(?:\\$|sync|spawn|execa\\w*|command\\w*))?',
      'shelljs\\.exec',
      '<global>\\.(?:Bun\\.spawn(?:Sync)?|Deno\\.(?:Command|run))',
    ],
    hint: 'child_process|execa|cross-spawn|shelljs|(?:exec|execFile|spawn)Sync|Bun\\.spawn|Deno\\.(?:Command|run)',
  },
  eval: {
    functions: ['<global>\\.(?:eval|Function)', 'vm\\.(?:runIn\\w+|Script|compileFunction|SourceTextModule)'],
    hint: '\\beval\\b|\\bFunction\\s?\\(|= ?Function\\b|["\'](?:node:)?vm["\']|_compile',
  },
  'file-write': {
    functions: [
      '(?:fs|graceful-fs|fs-extra)\\.(?:(?:(?:write|append|copy|output)File|(?:write|output)Json|rename|unlink|rm|rmdir|chmod' +
        '|symlink|cp|copy|move|remove|truncate)(?:Sync)?|createWriteStream)',
    ],
    hint: '["\'](?:node:)?(?:fs|fs/promises|graceful-fs|fs-extra)["\']|FileSync|createWriteStream',
  },
  wallet: {
    functions: ['<global>\\.(?:ethereum|solana|phantom|tronWeb|keplr|BinanceChain)(?:\\..*)?'],
    hint: 'ethereum|solana|phantom|tronWeb|keplr|BinanceChain|eth_|personal_sign',
  },
}).map(([capability, { functions, hint }]) => ({
  capability,
  functions: new RegExp(`^(?:${functions.join('|')})$`),
  hint: new RegExp(hint),
}));

/** Methods whose name is enough, where the object cannot be followed to its module. */
const DISTINCT_METHODS = new Map([
  ['execSync', 'process'],
  ['execFileSync', 'process'],
  ['spawnSync', 'process'],
  ['writeFileSync', 'file-write'],
  ['appendFileSync', 'file-write'],
  ['sendBeacon', 'network'],
]);
/** Shorter constant code is a way to find the global object or `require`, or to test for newer syntax. */
const MAX_IDIOM = 120;
const WALLET_REQUEST = /^(?:eth_(?:send|sign|requestAccounts)\w*|personal_sign)$/;

/**
 * @param {Syntax} node
 * @returns {Ability | undefined} what a call, or the use of a wallet, can do
 */
function abilityAt(node) {
  if (node.type === 'Literal') {
    return WALLET_REQUEST.test(node.value) ? { capability: 'wallet', detail: node.value } : undefined;
  }
  if (node.type === 'MemberExpression') {
    const origin = node.object.type === 'Identifier' ? originOf(node) : null;
    const ability = origin?.length === 2 ? abilityOf(origin) : undefined;
    return ability?.capability === 'wallet' ? ability : undefined;
  }
  const callee = node.callee ?? node.tag;
  if (!callee) return undefined;
  const origin = originOf(callee);
  const method = (callee.type === 'MemberExpression' && keyOf(callee)) || '';
  if (method === '_compile' && node.arguments?.length === 2 && callee.object.type !== 'ThisExpression') {
    return { capability: 'eval', detail: 'module._compile' };
  }
  if (!origin) {
    const capability = DISTINCT_METHODS.get(method);
    return capability ? { capability, detail: method } : undefined;
  }
  const ability = abilityOf(/^(?:call|apply)$/.test(method) ? origin.slice(0, -1) : origin);
  if (ability?.capability === 'eval' && origin[0] === GLOBAL && node.arguments?.every(isIdiom)) return undefined;
  return ability?.capability === 'wallet' ? undefined : ability;
}

/** @param {Syntax} argument */
function isIdiom(argument) {
  return (
    (constantOf(argument)?.length ?? Infinity) < MAX_IDIOM &&
    !/require\s*\(|fetch|https?:/.test(`${constantOf(argument)}`)
  );
}

/**
 * @param {string[]} origin
 * @returns {Ability | undefined}
 */
function abilityOf(origin) {
  const name = origin.join('.');
  const capability = CALLS.find(({ functions }) => functions.test(name))?.capability;
  return capability ? { capability, detail: name.replace(`${GLOBAL}.`, '') } : undefined;
}

/**
 * Code that stores or passes on a module or a function may call it where we cannot follow.
 * @param {import('./walk.cjs').Visit} visit
 * @returns {string | undefined} the capability of what is handed on here
 */
function capabilityHandedOn({ node, up }) {
  const parent = up?.node;
  const isValue =
    parent &&
    (parent.value === node ||
      parent.right === node ||
      parent.argument === node ||
      parent.type === 'ArrayExpression' ||
      (parent.callee && parent.callee !== node));
  const origin = isValue && !/^(?:typeof|instanceof|[!=]==?|!)$/.test(parent.operator) ? originOf(node) : null;
  if (!origin || origin[1] === 'Function') return undefined;
  return (abilityOf(origin) ?? abilityOf([...origin, '*']) ?? abilityOf([...origin, 'writeFile']))?.capability;
}

/**
 * @param {string} capability
 * @returns {RegExp | undefined} what a file must hold to have it
 */
function hintOf(capability) {
  return CALLS.find((calls) => calls.capability === capability)?.hint;
}

module.exports = { abilityAt, capabilityHandedOn, hintOf };
