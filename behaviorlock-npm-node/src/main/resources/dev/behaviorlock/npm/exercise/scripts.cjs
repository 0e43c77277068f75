'use strict';
// Follows what V8 compiles: which file a script is, and whether text that is no file is run as code.
const { OURS, callSites, fileOf, framesOf, report } = require('../notes.cjs');
const inspector = require('./inspector.cjs');

/** Shorter text is an idiom such as `return this`. */
const LEAST_CODE = 48;
const DOWNLOADED = 'text from the network';
/** The sinkhole's answer to every request, alone or as the body of a function or a module. */
const ANSWER = /^(\(?function[^{]*\{\s*)?\{\}\n\s*(\}\)?;?)?$/;
/** What lies between a package's call and the compiler. */
const COMPILERS = /^(node:(inspector|events|vm|internal\/vm)|$)/;

/** @type {Map<string, string>} */
const files = new Map();
/** @type {Set<string>} */
const reported = new Set();

/** @param {{scriptId: string, url: string, length?: number}} script */
function compiled({ scriptId, url, length = 0 }) {
  files.set(scriptId, fileOf(url));
  if (url.startsWith('node:')) return;
  const sites = callSites(compiled).slice(1);
  const caller = sites.find((site) => {
    const file = site.isEval() ? 'eval' : (site.getFileName() ?? '');
    return !COMPILERS.test(file) && !(file.startsWith('node:') && /wrapSafe|_compile$/.test(site.getFunctionName() ?? ''));
  });
  const file = caller?.isEval() ? 'eval' : caller?.getFileName();
  if (!file || file.startsWith('node:') || file.startsWith(OURS)) return;
  const downloaded = length < 200 && ANSWER.test(inspector.ask('Debugger.getScriptSource', { scriptId })?.scriptSource ?? '');
  const what = downloaded ? DOWNLOADED : 'text';
  const frames = framesOf(sites);
  const key = `${what} ${frames[0]}`;
  if ((downloaded || length >= LEAST_CODE) && !reported.has(key)) {
    reported.add(key);
    report('evaluate', what, frames);
  }
}

function install() {
  inspector.ask('Debugger.enable');
  inspector.ask('Debugger.setSkipAllPauses', { skip: true });
  inspector.session.on('Debugger.scriptParsed', ({ params }) => compiled(params));
}

/** @param {string} scriptId */
const fileOfScript = (scriptId) => files.get(scriptId) ?? '';

module.exports = { DOWNLOADED, LEAST_CODE, fileOfScript, install };
