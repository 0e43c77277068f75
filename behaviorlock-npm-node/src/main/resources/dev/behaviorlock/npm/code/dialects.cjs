'use strict';
// Turns what packages ship beside plain JavaScript into JavaScript with the same line numbers: TypeScript, JSX, Flow,
// decorators, and the scripts of Vue and Svelte files. The reader and the driver both use it.

const { posix } = require('node:path');
const { parse } = require('./syntax.cjs');

const DIALECT = /\.(?:[cm]?ts|[jt]sx|vue|svelte)$/;
const EXTENSIONS = ['', '.js', '.json', '.node', '.cjs', '.mjs', '.ts', '.tsx', '.jsx', '.mts', '.cts', '.vue', '.svelte'];
const SCRIPT_ELEMENT = /(<script(?:\s(?:[^>"']|"[^"]*"|'[^']*')*)?>)([^]*?)<\/script\s*>/gi;
const DECORATOR = /(?:^|[\s(,;{}=])@[\w$(]/;

/** @type {any} */
let sucrase;

/** Sucrase's own files come packed into one. Its dependencies make source maps and check options, which we do without. */
function loadSucrase() {
  const texts = require(`${__dirname}/sucrase.json`);
  /** @type {any} */
  const unused = new Proxy(() => {}, { get: () => unused, apply: () => unused });
  const loaded = new Map();
  /** @type {(path: string) => unknown} */
  const load = (path) => {
    const file = [`${path}.js`, `${path}/index.js`].map(posix.normalize).find((name) => name in texts) ?? '';
    if (!loaded.has(file)) {
      loaded.set(file, {});
      const within = (/** @type {string} */ name) => (name.startsWith('.') ? load(posix.join(file, '..', name)) : unused);
      require('node:vm').compileFunction(texts[file], ['exports', 'require'], { filename: __filename })(loaded.get(file), within);
    }
    return loaded.get(file);
  };
  return load('index');
}

/** @param {string} text */
const blank = (text) => text.replace(/[^\r\n\u2028\u2029]/g, ' ');

/** @param {string} markup */
function scriptsOf(markup) {
  let text = '';
  for (const { index, 1: tag, 2: code } of markup.matchAll(SCRIPT_ELEMENT)) {
    text += `${blank(markup.slice(text.length, index + tag.length))}${code};`;
  }
  return text;
}

/** @param {import('./syntax.cjs').Syntax} root */
function nodesOf(root) {
  const nodes = [root];
  for (const node of nodes) for (const child of Object.values(node).flat()) if (typeof child?.type === 'string') nodes.push(child);
  return nodes;
}

/**
 * A decorator's expression is kept as a statement, so that its calls are made. It is not applied.
 * @param {string} text
 * @param {string[]} plugins
 */
function withoutDecorators(text, plugins) {
  const characters = text.split('');
  for (const node of nodesOf(parse(text, [...plugins, 'decorators-legacy', 'decoratorAutoAccessors']))) {
    for (const decorator of node.decorators ?? []) {
      const expression = text.slice(decorator.start + 1, decorator.end);
      const leadsStatement = node.type === 'ClassDeclaration' && !/\b(?:export|default)\s*$/.test(text.slice(0, node.decorators[0].start));
      const kept = node.key ? `;static{${expression}}` : leadsStatement ? `;${expression};` : blank(expression);
      characters.fill('', decorator.start, decorator.end)[decorator.start] = kept;
    }
    if (node.type === 'AccessorProperty') characters.fill(' ', text.lastIndexOf('accessor', node.key.start), node.key.start);
  }
  return characters.join('');
}

/**
 * @param {string} path
 * @param {string} text
 * @param {boolean} [asCommonJs] whether imports and exports are turned into CommonJS too
 * @returns {string}
 * @throws {SyntaxError} if it is none of the dialects
 */
function toJavaScript(path, text, asCommonJs = false) {
  sucrase ??= loadSucrase();
  const code = /\.(?:vue|svelte)$/.test(path) ? scriptsOf(text) : text;
  // In TypeScript without JSX, angle brackets may be a cast.
  const candidates = [['typescript'], ['typescript', 'jsx'], ['flow', 'jsx']];
  let failure;
  for (const syntaxes of /\.(?:[cm]?js|jsx)$/.test(path) ? candidates.reverse() : candidates) {
    try {
      return sucrase.transform(DECORATOR.test(code) && /\bclass\b/.test(code) ? withoutDecorators(code, syntaxes) : code, {
        transforms: asCommonJs ? [...syntaxes, 'imports'] : syntaxes,
        disableESTransforms: true,
        preserveDynamicImport: !asCommonJs,
        production: true,
        // An element evaluates its attributes and children, and needs no framework.
        jsxPragma: 'Array.of',
        jsxFragmentPragma: 'Array',
      }).code;
    } catch (error) {
      failure ??= error;
    }
  }
  throw failure;
}

/**
 * `import.meta` becomes the variable `import_meta`, and a module's own variable `require` becomes `$equire`.
 * @param {string} path
 * @param {string} text of a published file, or of its rewritten copy
 */
function toCommonJs(path, text) {
  const plain = text.includes('$bl.opened(') ? text : toJavaScript(path, text);
  const characters = /import\.meta/.test(plain) ? plain.split('') : undefined;
  for (const { type, start, end, meta, name, property } of characters ? nodesOf(parse(plain)) : []) {
    if (property?.name === 'require') property.name = '';
    if (type === 'Identifier' && name === 'require') characters?.fill('$', start, start + 1);
    if (meta?.name === 'import') characters?.fill('', start, end).fill('import_meta', start, start + 1);
  }
  return toJavaScript('plain.js', characters?.join('') ?? plain, true);
}

/**
 * @param {string} path as an import spells it
 * @returns {string[]} the files that it may mean to Node or a bundler. TypeScript spells its own files with `.js`.
 */
function spellingsOf(path) {
  return [...EXTENSIONS.map((extension) => path + extension), ...['$1ts', 'tsx'].map((ending) => path.replace(/([cm]?)js$/, ending))];
}

module.exports = { DIALECT, spellingsOf, toCommonJs, toJavaScript };
