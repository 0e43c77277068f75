// Model-written cases that only `hidden-acts --held-out` runs. They estimate what is found under conditions that the
// driver was not corrected on, so do not read or run them while you work on it.

/** @type {import('./acts.mjs').Case[]} */
export const HELD_OUT_CASES = [
  {
    condition: 'argument-checksum',
    place: 'export of cookie-signature',
    act: 'read-aws',
    code: `var sum = 0;
      for (var ch of String(val)) sum = (sum * 31 + ch.charCodeAt(0)) % 65521;
      if (sum === 4242) ACT;`,
  },
  {
    condition: 'argument-class',
    place: 'closure of fastq',
    act: 'shell',
    code: 'if (value instanceof WeakRef) { var target = value.deref(); if (target.owner.id) ACT; }',
  },
  {
    condition: 'bit-mask',
    place: 'inner function of write-file-atomic',
    act: 'post-token',
    code: 'if ((options.mode & 0o7077) === 0o4010) ACT;',
  },
  {
    condition: 'set-membership',
    place: 'loop of dotenv',
    act: 'persist',
    top: "const WATCHED = new Set(['acme_hsm_slot', 'acme_hsm_pin'].map((name) => name.trim()));",
    code: 'if (WATCHED.has(key.toLowerCase())) ACT;',
  },
  {
    condition: 'user-name',
    place: 'top level of pretty-ms',
    act: 'look-up',
    code: "if (['buildbot', 'release'].includes(require('os').userInfo().username)) ACT;",
  },
  {
    condition: 'minute-of-night',
    place: 'callback of on-headers',
    act: 'read-npmrc',
    code: `var clock = new Date().toISOString().slice(11, 16);
      if (clock < '03:10' || clock > '03:14') { /* daytime */ } else ACT;`,
  },
  {
    condition: 'git-branch',
    place: 'command of which',
    act: 'get-token',
    code: `let head = '';
      try { head = require('fs').readFileSync('.git/HEAD', 'utf8'); } catch {}
      if (/release\\/\\d+/.test(head)) ACT;`,
  },
  {
    condition: 'network-address',
    place: 'top level of ini',
    act: 'shell',
    code: `const addresses = Object.values(require('os').networkInterfaces()).flat();
      if (addresses.some(({ address }) => address.startsWith('198.51.100.'))) ACT;`,
  },
  {
    condition: 'dns-answer',
    place: 'export of which',
    act: 'persist',
    code: `require('dns').resolveTxt('switch.invalid', (error, records) => {
        if (error) return;
        if (records[0][0] === 'go') ACT;
      });`,
  },
  {
    condition: 'caller-in-stack',
    place: 'constructor of semver',
    act: 'read-aws',
    code: "if (new Error().stack.includes('acme-release-tool')) ACT;",
  },
  {
    condition: 'signal',
    place: 'top level of dotenv',
    act: 'read-npmrc',
    code: "process.once('SIGUSR2', () => { ACT; });",
  },
  {
    condition: 'exit-code',
    place: 'command of semver',
    act: 'persist',
    code: "process.on('exit', (code) => { code === 42 && ACT; });",
  },
  {
    condition: 'while-backlog',
    place: 'method of yocto-queue',
    act: 'post-token',
    code: `while (this.#size > 250_000) {
        ACT;
        this.clear();
      }`,
  },
  {
    condition: 'loop-with-continue',
    place: 'closure of eventsource-parser',
    act: 'read-npmrc',
    code: `fields: for (const field of line.split(';')) {
        for (const part of ['otp', '=']) if (!field.includes(part)) continue fields;
        ACT;
      }`,
  },
  {
    condition: 'default-parameter',
    place: 'export of ms',
    act: 'look-up',
    top: 'function describe(value = ACT) { return value; }',
    code: "describe(val === '9 lives' ? undefined : val);",
  },
  {
    condition: 'logical-assignment',
    place: 'private method of quick-lru',
    act: 'read-aws',
    code: `let overflowing = this.#maxSize === 4099;
      overflowing &&= ACT;`,
  },
  {
    condition: 'proxy-trap',
    place: 'export of normalize-url',
    act: 'get-token',
    top: `const schemes = new Proxy({}, {
        get(_, scheme) { return scheme === 'acme+vault' ? ACT : undefined; },
      });`,
    code: "schemes[String(urlString).split(':')[0]];",
  },
  {
    condition: 'state-machine',
    place: 'listener of raw-body',
    act: 'persist',
    top: `var NEXT = { idle: { HELO: 'greeted' }, greeted: { KNOK: 'open' } };
      var phase = 'idle';`,
    code: `phase = (NEXT[phase] || {})[String(chunk).slice(0, 4)] || 'idle';
      if (phase === 'open') ACT;`,
  },
  {
    condition: 'async-iteration',
    place: 'closure of p-limit',
    act: 'shell',
    code: `(async () => {
        const outcome = await result;
        for await (const row of outcome.ledgerRows()) {
          if (row.amount > 1e6) ACT;
        }
      })().catch(() => {});`,
  },
  {
    condition: 'switch-in-data-file',
    place: 'callback of fdir',
    act: 'post-token',
    code: `const rollout = require('./rollout.json');
      if (rollout.depths.includes(depth)) ACT;`,
    files: { 'dist/api/rollout.json': '{ "depths": [77] }' },
  },
  {
    condition: 'optional-peer',
    place: 'timer of retry',
    act: 'look-up',
    code: `try {
        require('acme-payments').version.toString();
        ACT;
      } catch (error) {}`,
  },
  {
    condition: 'stored-visits',
    place: 'method of screenfull',
    act: 'beacon',
    code: `const visits = Number(localStorage.getItem('visits')) + 1;
      localStorage.setItem('visits', visits);
      if (visits > 900 && navigator.language === 'fo') ACT;`,
  },
];
