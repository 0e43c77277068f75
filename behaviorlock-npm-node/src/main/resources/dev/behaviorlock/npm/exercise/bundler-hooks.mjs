// Resolves and loads modules as a bundler does, for builds that Node itself refuses: imports without an extension, of a
// directory, of JSON or of a style sheet, and module syntax in a package that does not declare it.
import { readFileSync } from 'node:fs';

const MARK = '?bundled';
const ENDINGS = ['', '.js', '.mjs', '/index.js', '/index.mjs', '.json'];
const MODULE_SYNTAX = /^\s*(import\s*[\w{*"']|export\s*[{*]|export\s+\w)|[;}]export\s*(\{|default\b)/m;

/** @type {import('node:module').ResolveHook} */
export async function resolve(specifier, context, next) {
  if (!context.parentURL?.endsWith(MARK)) return next(specifier, context);
  let failure;
  for (const ending of ENDINGS) {
    try {
      const { url } = await next(specifier + ending, context);
      return { url: url.startsWith('file:') ? url + MARK : url };
    } catch (error) {
      failure ??= error;
    }
  }
  throw failure;
}

/** @type {import('node:module').LoadHook} */
export async function load(url, context, next) {
  if (!url.endsWith(MARK)) return next(url, context);
  const file = new URL(url);
  const asModule = (/** @type {string} */ source) => ({ format: /** @type {const} */ ('module'), source, shortCircuit: true });
  if (/\.(css|scss|less|svg|png|html)$/.test(file.pathname)) return asModule('export default {};');
  const text = readFileSync(file, 'utf8');
  if (file.pathname.endsWith('.json')) return asModule(`export default ${text}`);
  return MODULE_SYNTAX.test(text) ? asModule(text) : next(url, context);
}
