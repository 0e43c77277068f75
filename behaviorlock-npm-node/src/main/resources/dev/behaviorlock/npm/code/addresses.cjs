'use strict';
// Finds the host in a text that code uses as an address, and passes over links that are only shown or compared.

const { abilityAt } = require('./capabilities.cjs');
const { keyOf } = require('./syntax.cjs');
const { UNKNOWN } = require('./walk.cjs');

/** @typedef {import('./syntax.cjs').Syntax} Syntax */
/** @typedef {import('./walk.cjs').Visit} Visit */

const HOST = '((?:[a-z0-9_-]{1,63}\\.){1,12}[a-z0-9-]{1,63})';
/** What comes before the host may be computed, as in `https://${secret}.host`. */
const AUTHORITY = `(?:[^\\s/@]{0,200}@)?(?:[^\\s/]{0,200}\\0[\\w-]{0,63}\\.)?${HOST}`;
const URL_ALONE = new RegExp(`^(?:(?:https?|wss?|ftp|\\0):)?//${AUTHORITY}(?![\\w.-])(\\S*)$`, 'i');
const URL_IN_COMMAND = new RegExp(
  `\\b(?:curl|wget|iwr|irm|Invoke-\\w+|DownloadString|certutil|mshta)\\b[^\\n]{0,200}?https?://${AUTHORITY}`,
  'i',
);
const COMMAND_START = /^(?:curl|wget|powershell|pwsh|cmd|(?:ba)?sh|iwr|irm|iex|certutil|mshta|nohup)\b/i;
const BARE_HOST = new RegExp(`^${AUTHORITY}(?::\\d+)?$`, 'i');
/** A name such as git's `core.hooksPath`, whose last part is in camel case. */
const SETTING = /\.[a-z]{3,}(?:[A-Z][a-z]+)+$/;
const IP_ADDRESS = /^(?:(?:25[0-5]|2[0-4]\d|1?\d?\d)(?:\.|$)){4}$/;
const NOT_PUBLIC =
  /^(?:0|10|127|192\.168|172\.(?:1[6-9]|2\d|3[01])|22[4-9]|2[3-5]\d)\.[\d.]+$|(?:^|\.)(?:example(?:\.(?:com|org|net))?|localhost|local)$/;
const FILE_NAME = /\.(?:[cm]?[jt]s|json|node|html?|css|txt|md|exe|sock|log|ya?ml)$/;
const REFERENCE_HOST =
  /^(?:docs?|developers?|spec|schemas?|wiki|help|learn|support|ns)\.|(?:^|\.)(?:w3\.org|json-schema\.org|schema\.org|purl\.org|ietf\.org|rfc-editor\.org|whatwg\.org|tc39\.es|wikipedia\.org|stackoverflow\.com|opensource\.org|apache\.org|unicode\.org|openxmlformats\.org|readthedocs\.io)$|^(?:www\.)?(?:github|npmjs)\.com$/;
const REFERENCE_PATH =
  /#|\/(?:docs?|documentation|guides?|wiki|issues|blog|rules|errors?|warnings?|schemas?|licen[cs]es?)(?:\/|$)|\.(?:md|html?|xsd|dtd)$/i;
const SHOWN_NAME =
  /(?:^|_|\b)(?:docs?|help|see|link|homepage|repo|bugs|issues?|licen[cs]e|message|msg|description|schema|xmlns|ns|namespace|placeholder|example|website|information|usage|epilog(?:ue)?|sarif)(?:s?_|s?\b|$)|(?:^|[_$])(?:id|ref|type)$/;
const HOST_NAME = /(?:^|_)(?:host|hostname|domain|server|ip|addr|address|endpoint)$/;
const SHOWING_CALL = /^(?:\w*Error|\w*Exception|log|warn\w*|info|error|debug|deprecat\w*|invariant|emitWarning|addHelpText|usage|epilog(?:ue)?|description|\w+NS)$/;
const COMPARING_CALL = /^(?:includes|startsWith|endsWith|indexOf|test|match|has|split)$/;
const DESCRIBING_KEY = /^(?:message|description)$/;
const PROSE = /\b[a-z]+ [a-z]+ [a-z]+\b/i;
const MAX_STEPS_UP = 6;

/**
 * @param {string} text
 * @param {Visit} visit where it is written
 * @returns {string | undefined}
 */
function hostIn(text, visit) {
  if (!text.includes('.')) return undefined;
  const url = URL_ALONE.exec(text);
  const command = url || !text.includes('://') ? null : URL_IN_COMMAND.exec(text);
  const bare = url || command || text.length >= 300 || SETTING.test(text) ? null : BARE_HOST.exec(text);
  const host = (url ?? command ?? bare)?.[1].toLowerCase();
  if (!host || NOT_PUBLIC.test(host) || FILE_NAME.test(host)) return undefined;
  if (!IP_ADDRESS.test(host) && !/\.[a-z]{2}[a-z0-9-]*$/.test(host)) return undefined;
  if (text.includes(`${host}${UNKNOWN}`) && !url) return undefined;
  const { use, name } = useOf(visit);
  if (use === 'shown' || (use !== 'sent' && SHOWN_NAME.test(name))) return undefined;
  if (command) return use === 'sent' || COMMAND_START.test(text) ? host : undefined;
  if (url) return use === 'sent' || !(REFERENCE_HOST.test(host) || REFERENCE_PATH.test(url[2])) ? host : undefined;
  return HOST_NAME.test(name) || (use === 'sent' && name === '') ? host : undefined;
}

/**
 * @param {Visit} visit
 * @returns {{use: 'sent' | 'shown' | 'kept', name: string}} and the nearest property or variable, in snake case
 */
function useOf(visit) {
  let name = '';
  for (let steps = 0; visit.up && steps < MAX_STEPS_UP; steps++, visit = visit.up) {
    const parent = visit.up.node;
    const target = parent.id ?? (parent.type.startsWith('Assignment') ? parent.left : parent);
    if (parent.key === visit.node || parent.type === 'ThrowStatement' || parent.type === 'SwitchCase')
      return { use: 'shown', name };
    if (parent.type.endsWith('Statement') || parent.params) break;
    if (parent.type === 'BinaryExpression' && parent.operator !== '+') return { use: 'shown', name };
    name ||= ((target.key || target.property ? keyOf(target) : target.name) ?? '')
      .replace(/([a-z])([A-Z])/g, '$1_$2')
      .toLowerCase();
    if (isHelpText(parent)) name ||= 'help';
    // A link beside a description is part of that description.
    const isDescribed = parent.properties
      ?.slice(0, 12)
      .some((/** @type {Syntax} */ sibling) => DESCRIBING_KEY.test(keyOf(sibling) ?? ''));
    if (isDescribed && !visit.up.up?.node.callee) return { use: 'shown', name };
    if (!parent.callee) continue;
    if (/^(?:network|process)$/.test(abilityAt(parent)?.capability ?? '')) return { use: 'sent', name };
    const called = parent.callee.name ?? parent.callee.property?.name ?? '';
    if (SHOWING_CALL.test(called) || (steps === 0 && COMPARING_CALL.test(called))) return { use: 'shown', name };
  }
  return { use: 'kept', name };
}

/**
 * @param {Syntax} node
 * @returns {boolean} whether it is a template or a list of lines that has sentences and no command
 */
function isHelpText(node) {
  /** @type {string[]} */
  const texts = (node.quasis ?? node.elements ?? [])
    .slice(0, 40)
    .map((/** @type {Syntax | null} */ part) => String(part?.value?.raw ?? part?.value ?? '').trim());
  return texts.some((text) => PROSE.test(text)) && !texts.some((text) => COMMAND_START.test(text));
}

module.exports = { hostIn };
