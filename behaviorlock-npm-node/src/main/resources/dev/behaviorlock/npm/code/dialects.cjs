'use strict';
// Turns what packages ship beside plain JavaScript into JavaScript with the same line numbers: TypeScript, JSX, Flow,
// decorators, and the scripts of Vue and Svelte files. The reader and the driver both use it.

const { posix } = require('node:path');
const { parse } = require('./syntax.cjs');

const DIALECT = /\.(?:[cm]?ts|[jt]sx|vue|svelte)$/;
const EXTENSIONS = ['', '.js', '.json', '.node', '.cjs', '.mjs', '.ts', '.tsx', '.jsx', '.mts', '.cts', '.vue', '.svelte'];
const SCRIPT_ELEMENT = /(<script(?:\s(?:[^>"']|"[^"]*"|'[^']*')*)?>)([^]*?)<\/script\s*>/gi;

/** @type {Map<string, any>} */
const sucraseFiles = new Map();

/**
 * Sucrase's own files come packed into one. Its dependencies make source maps and check options, which we do without.
 * @param {string} path of one of them
 * @returns {any}
 */
function sucrase(path) {
  const texts = require(`${__dirname}/sucrase.json`);
  const file = [`${path}.js`, `${path}/index.js`].map(posix.normalize).find((name) => name in texts) ?? '';
  if (!sucraseFiles.has(file)) {
    /** @type {any} */
    const unused = new Proxy(() => {}, { get: () => unused, apply: () => unused });
    const within = (/** @type {string} */ name) => (name.startsWith('.') ? sucrase(posix.join(file, '..', name)) : unused);
    sucraseFiles.set(file, {});
    require('node:vm').compileFunction(texts[file], ['exports', 'require'], { filename: __filename })(sucraseFiles.get(file), within);
  }
  return sucraseFiles.get(file);
}

/**
 * Many times quicker than a syntax tree. A variable has an `identifierRole`, and a property has none or that of a key.
 * @type {(text: string, syntaxes: string[]) => {start: number, end: number, identifierRole: number | null}[]}
 */
const tokensOf = (text, syntaxes) => sucrase('parser').parse(text, ...['jsx', 'typescript', 'flow'].map((name) => syntaxes.includes(name))).tokens;

/** @type {(text: string, syntaxes: string[]) => boolean} */
function mayHaveDecorator(text, syntaxes) {
  try {
    return text.includes('@') && /\bclass\b/.test(text) && tokensOf(text, syntaxes).some(({ start, end }) => end === start + 1 && text[start] === '@');
  } catch {
    // Sucrase refuses one on a parameter.
    return true;
  }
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
 * @returns {string}
 * @throws {SyntaxError} if it is none of the dialects
 */
function toJavaScript(path, text) {
  const code = /\.(?:vue|svelte)$/.test(path) ? scriptsOf(text) : text;
  // In TypeScript without JSX, angle brackets may be a cast.
  const candidates = [['typescript'], ['typescript', 'jsx'], ['flow', 'jsx']];
  let failure;
  for (const syntaxes of /\.(?:[cm]?js|jsx)$/.test(path) ? candidates.reverse() : candidates) {
    try {
      return sucrase('index').transform(mayHaveDecorator(code, syntaxes) ? withoutDecorators(code, syntaxes) : code, {
        transforms: syntaxes,
        disableESTransforms: true,
        preserveDynamicImport: true,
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
  const tokens = plain.includes('import.meta') ? tokensOf(plain, []) : [];
  const { ObjectKey } = sucrase('parser/tokenizer').IdentifierRole;
  let [code, done] = ['', 0];
  for (const { start, end, identifierRole } of tokens) {
    const isRequire = plain.slice(start, end) === 'require' && identifierRole !== null && identifierRole !== ObjectKey;
    const renamed = isRequire ? '$equire' : end === start + 6 && plain.startsWith('import.meta', start) ? 'import_' : '';
    if (renamed) [code, done] = [code + plain.slice(done, start) + renamed, start + renamed.length];
  }
  return sucrase('index').transform(code + plain.slice(done), { transforms: ['imports'], disableESTransforms: true }).code;
}

/**
 * @param {string} path as an import spells it
 * @returns {string[]} the files that it may mean to Node or a bundler. TypeScript spells its own files with `.js`.
 */
function spellingsOf(path) {
  return [...EXTENSIONS.map((extension) => path + extension), ...['$1ts', 'tsx'].map((ending) => path.replace(/([cm]?)js$/, ending))];
}

module.exports = { DIALECT, spellingsOf, toCommonJs, toJavaScript };
