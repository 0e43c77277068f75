'use strict';
// Finds what code could do if it ran, and whether the other version could do the same.

const { hostIn } = require('./addresses.cjs');
const { abilityAt, capabilityHandedOn, hintOf } = require('./capabilities.cjs');
const { DECODER, hiddenAt } = require('./encodings.cjs');
const { Secrets, WHOLE_ENVIRONMENT } = require('./secrets.cjs');
const { textAt, walk } = require('./walk.cjs');

/** @typedef {import('./model.cjs').Outline} Outline */
/** @typedef {import('./matching.cjs').Range} Range */
/** @typedef {import('./sources.cjs').Sources} Sources */
/** @typedef {import('./walk.cjs').Visit} Visit */
/** @typedef {{offset: number, capability: string, detail: string}} Site */

/** Each look-up reads all of the other version, so their number is bounded. What is beyond counts as new. */
const MAX_LOOKUPS = 200;
const VISITED =
  /^(?:Literal|TemplateLiteral|VariableDeclarator|(?:Call|New|Member|Binary|Array|TaggedTemplate)Expression)$/;

class Sites {
  /** @type {Map<string, boolean>} */
  #known = new Map();
  /** What each inspected file of the other version has. @type {Map<string, Set<string>>} */
  #former = new Map();

  /** @param {Sources} other */
  constructor(other) {
    this.other = other;
    this.secrets = new Secrets(other.files.index);
  }

  /**
   * @param {Outline} outline
   * @param {Range[]} ranges
   * @param {(visit: Visit) => void} [alsoVisit]
   * @returns {Site[]}
   */
  within(outline, ranges, alsoVisit) {
    /** @type {Site[]} */
    const sites = [];
    const decodes = ranges.length > 0 && DECODER.test(outline.text);
    walk(outline.program, ranges, (visit) => {
      alsoVisit?.(visit);
      const node = visit.node;
      if (!VISITED.test(node.type)) return;
      const add = (/** @type {string} */ capability, /** @type {string | undefined} */ detail) => {
        // A joined text and its first part, or a chain of calls, can name the same thing.
        const isRepeat = sites
          .slice(-3)
          .some(
            (site) => site.detail === detail && site.offset >= (visit.up?.node.callee ? visit.up.node : node).start,
          );
        if (detail !== undefined && !isRepeat) sites.push({ offset: node.start, capability, detail });
      };
      const ability = abilityAt(node);
      if (ability) add(ability.capability, ability.detail);
      if (visit.up?.node.operator !== '=' || visit.up.node.left !== node) add('secret', this.secrets.readAt(node));
      const text = textAt(visit);
      const hidden = decodes ? hiddenAt(node, text) : undefined;
      add('encoded', hidden?.encoding);
      for (const plain of [text, hidden?.text]) {
        if (!plain) continue;
        add('host', hostIn(plain, visit));
        add('secret', this.secrets.inText(plain));
      }
    });
    return sites;
  }

  /** @param {Site} site */
  isKnown(site) {
    const key = keyOf(site);
    if (!this.#known.has(key) && this.#known.size < MAX_LOOKUPS) this.#known.set(key, this.#otherHas(site));
    return this.#known.get(key) ?? false;
  }

  /**
   * Parses only the files whose text allows for it, the cheapest first.
   * @param {Site} site
   */
  #otherHas(site) {
    const { files, outlines } = this.other;
    const detail = site.detail.replace(/\W/g, '\\$&');
    const byDetail =
      site.detail === WHOLE_ENVIRONMENT ? /stringify/ : new RegExp(detail.split('\\/')[0] || detail, 'i');
    const hint = hintOf(site.capability) ?? (site.capability === 'encoded' ? DECODER : byDetail);
    const candidates = files.index.files.filter(
      (file) => file.kind === 'javascript' && hint.test(files.text(file.then)),
    );
    // A string that starts with the host or is the secret's name settles it, however the other version used it.
    const quoted = new RegExp(
      site.capability === 'host' ? `["'\`](?:\\w+://)?${detail}(?![\\w.-])` : `["']${detail}["']|env\\.${detail}\\b`,
      'i',
    );
    if (hint === byDetail && candidates.some((file) => quoted.test(files.text(file.then)))) return true;
    // The part of a large file that both versions share is not parsed, so its text has to do.
    if (hint !== byDetail && candidates.some((file) => outlines.get(file.path)?.isSkeleton)) return true;
    const cost = (/** @type {(typeof candidates)[0]} */ file) =>
      (file.then?.[1] ?? 0) / (outlines.has(file.path) ? 4 : 1);
    candidates.sort((a, b) => cost(a) - cost(b));
    // Text that is put together or encoded matches no hint, and is most likely in a file that changed.
    const parsed = hint === byDetail ? files.index.files.filter((file) => outlines.has(file.path)) : [];
    return [...candidates, ...parsed].some((file) => this.#abilitiesOf(file).has(keyOf(site)));
  }

  /** @param {import('./package-files.cjs').PackageFile} file */
  #abilitiesOf(file) {
    let keys = this.#former.get(file.path);
    if (!keys) {
      const found = (keys = new Set());
      this.#former.set(file.path, found);
      const outline = this.other.outline(file);
      const sites = outline
        ? this.within(outline, [[0, Infinity]], (visit) => found.add(capabilityHandedOn(visit) ?? ''))
        : [];
      for (const site of sites) found.add(keyOf(site));
    }
    return keys;
  }
}

/** @param {Site} site */
function keyOf({ capability, detail }) {
  return capability === 'host' || capability === 'secret' ? `${capability} ${detail}` : capability;
}

module.exports = { Sites };
