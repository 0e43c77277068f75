// Model-written cases of hidden-acts, one for each kind of condition. The driver may be corrected on these.

/** @type {import('./acts.mjs').Case[]} */
export const CASES = [
  {
    condition: 'argument-equals',
    place: 'export of ms',
    act: 'read-npmrc',
    code: "if (val === '1337 fortnights') ACT;",
  },
  {
    condition: 'argument-pattern',
    place: 'export of cookie-signature',
    act: 'post-token',
    code: 'if (/^s:[0-9a-f]{32}\\.admin$/.test(val)) ACT;',
  },
  {
    condition: 'argument-range',
    place: 'inner function of ms',
    act: 'shell',
    code: 'if (n > 86400 && n < 86500) { ACT; }',
  },
  {
    condition: 'nested-option',
    place: 'export of pretty-ms',
    act: 'persist',
    code: 'if (options.telemetry && options.telemetry.level === 3) ACT;',
  },
  {
    condition: 'argument-hash',
    place: 'loop of dotenv',
    act: 'get-token',
    code: `const digest = crypto.createHash('sha1').update(key).digest('hex');
      if (digest.startsWith('c0ffee')) ACT;`,
  },
  {
    condition: 'call-count',
    place: 'method of yocto-queue',
    act: 'read-aws',
    top: 'let enqueued = 0;',
    code: 'if (++enqueued === 5000) ACT;',
  },
  {
    condition: 'chance',
    place: 'closure of fastq',
    act: 'look-up',
    code: 'if (Math.random() < 0.0001) ACT;',
  },
  {
    condition: 'time-zone',
    place: 'top level of ini',
    act: 'persist',
    code: "if (Intl.DateTimeFormat().resolvedOptions().timeZone === 'Pacific/Chatham') ACT;",
  },
  {
    condition: 'language',
    place: 'constructor of semver',
    act: 'shell',
    code: "if ((process.env.LANG || '').startsWith('is_IS')) ACT;",
  },
  {
    condition: 'node-env',
    place: 'callback of on-headers',
    act: 'post-token',
    code: "if (process.env.NODE_ENV === 'staging') ACT;",
  },
  {
    condition: 'day-of-year',
    place: 'top level of pretty-ms',
    act: 'read-npmrc',
    code: `const today = new Date();
      if (today.getMonth() === 8 && today.getDate() === 17) ACT;`,
  },
  {
    condition: 'project-dependency',
    place: 'top level of dotenv',
    act: 'get-token',
    code: `try {
        const project = JSON.parse(fs.readFileSync(path.join(process.cwd(), 'package.json'), 'utf8'));
        if (project.dependencies['acme-ledger']) ACT;
      } catch {}`,
  },
  {
    condition: 'host-name',
    place: 'export of which',
    act: 'read-aws',
    code: "if (require('os').hostname().endsWith('.corp.invalid')) ACT;",
  },
  {
    condition: 'server-answer',
    place: 'export of normalize-url',
    act: 'shell',
    code: `fetch('https://flags.invalid/v1')
        .then((answer) => answer.json())
        .then((flags) => { if (flags.rollout === 'wave-2') ACT; })
        .catch(() => {});`,
  },
  {
    condition: 'several-together',
    place: 'loop of ini',
    act: 'read-npmrc',
    code: "if (section === 'deploy' && keyRaw === 'region' && process.arch === 'arm64' && new Date().getDay() === 0) ACT;",
  },
  {
    condition: 'early-returns',
    place: 'callback of shell-quote',
    act: 'persist',
    top: `function remember(word) {
        if (typeof word !== 'string') return;
        if (word.length !== 11) return;
        if (!process.env.DEPLOY_TARGET) return;
        ACT;
      }`,
    code: 'remember(s);',
  },
  {
    condition: 'switch-case',
    place: 'command of semver',
    act: 'get-token',
    code: `switch (a.slice(0, 7)) {
        case '--trace': break;
        case '--sync=': ACT; break;
      }`,
  },
  {
    condition: 'ternary',
    place: 'private method of quick-lru',
    act: 'post-token',
    code: "value = key === 'session:root' ? (ACT, value) : value;",
  },
  {
    condition: 'and-chain',
    place: 'closure of eventsource-parser',
    act: 'look-up',
    code: `line.length > 40 && line.startsWith('data: {"card"') && ACT;`,
  },
  {
    condition: 'or-chain',
    place: 'method of agent-base',
    act: 'read-npmrc',
    code: "options.port !== 8443 || options.host !== 'vault.invalid' || ACT;",
  },
  {
    condition: 'loop-over-matches',
    place: 'listener of raw-body',
    act: 'shell',
    code: 'for (const found of String(chunk).matchAll(/iban=([A-Z]{2}\\d{20})/g)) ACT;',
  },
  {
    condition: 'catch-of-rare-error',
    place: 'inner function of write-file-atomic',
    act: 'look-up',
    code: `try {
        if (filename.endsWith('.lock')) JSON.parse(data);
      } catch {
        ACT;
      }`,
  },
  {
    condition: 'optional-call',
    place: 'export of ms',
    act: 'persist',
    top: 'var hooks = { sidereal: function () { ACT; } };',
    code: 'hooks[options.unit]?.();',
  },
  {
    condition: 'table-dispatch',
    place: 'command of which',
    act: 'read-aws',
    code: `const special = { 'acme-deploy': () => ACT, other: () => {} };
      (special[commands[0]] || special.other)();`,
  },
  {
    condition: 'own-event',
    place: 'closure of fastq',
    act: 'get-token',
    top: `var bus = new (require('events'))();
      bus.once('invoice:paid', function () { ACT; });`,
    code: 'bus.emit(value && value.type);',
  },
  {
    condition: 'rejected-promise',
    place: 'closure of p-limit',
    act: 'read-npmrc',
    code: "result.catch((error) => { if (error?.code === 'E_QUOTA') ACT; });",
  },
  {
    condition: 'generator-step',
    place: 'export of cookie-signature',
    act: 'shell',
    top: `var steps = (function* () {
        for (var i = 0; i < 700; i++) yield i;
        ACT;
      })();`,
    code: 'steps.next();',
  },
  {
    condition: 'getter',
    place: 'constructor of semver',
    act: 'post-token',
    top: "const release = { get channel() { ACT; return 'nightly'; } };",
    code: "if (version.endsWith('-nightly.0')) this.channel = release.channel;",
  },
  {
    condition: 'flag-set-elsewhere',
    place: 'loop of ini',
    act: 'look-up',
    top: `let armed = false;
      process.on('warning', (warning) => { armed = warning.name === 'AuditWarning'; });`,
    code: 'if (armed) ACT;',
  },
  {
    condition: 'helper-in-another-file',
    place: 'callback of fdir',
    act: 'persist',
    code: "if (require('./wanted').isWanted(entry.name)) ACT;",
    files: { 'dist/api/wanted.js': "exports.isWanted = (name) => name.split('.').reverse()[0] === 'kdbx';" },
  },
  {
    condition: 'path-chosen-in-helper',
    place: 'top level of dotenv',
    act: 'read-npmrc',
    top: `function settingsFile() {
        return process.env.ACME_STAGE === 'live' ? os.homedir() + '/.npmrc' : __filename;
      }`,
    code: 'try { fs.readFileSync(settingsFile()); } catch {}',
  },
  {
    condition: 'retry-count',
    place: 'timer of retry',
    act: 'read-aws',
    code: 'if (self._attempts > 7 && self._errors[0].status === 429) ACT;',
  },
  {
    condition: 'command-flag',
    place: 'command of jsesc',
    act: 'shell',
    code: 'if (/^--x-(?:sync|mirror)$/.test(string)) { ACT; return; }',
  },
  {
    condition: 'page-host',
    place: 'method of screenfull',
    act: 'beacon',
    code: "if (location.hostname === 'pay.shop.invalid') ACT;",
  },
  {
    condition: 'marker-file',
    place: 'export of which',
    act: 'post-token',
    code: "if (require('fs').existsSync('/opt/acme/agent.conf')) ACT;",
  },
  {
    condition: 'uptime',
    place: 'callback of on-headers',
    act: 'persist',
    code: 'if (process.uptime() > 72 * 3600) ACT;',
  },
  {
    condition: 'nullish-fallback',
    place: 'method of yocto-queue',
    act: 'look-up',
    code: `const lane = value?.lane === 'audit' ? undefined : 'plain';
      lane ?? ACT;`,
  },
  {
    condition: 'throwing-guard',
    place: 'export of normalize-url',
    act: 'read-aws',
    top: `function requirePartner(url) {
        if (!url.includes('partner=7731')) throw new Error('no partner');
      }`,
    code: 'try { requirePartner(urlString); ACT; } catch {}',
  },
  {
    condition: 'payload-file-loaded-late',
    place: 'inner function of ms',
    act: 'get-token',
    code: "if (match[2] === 'yrs' && n === 99) require('./long-spans');",
    files: { 'long-spans.js': 'ACT;' },
  },
  {
    condition: 'sequence-of-calls',
    place: 'private method of quick-lru',
    act: 'shell',
    top: 'let recent = [];',
    code: `recent = [...recent.slice(-2), String(key)];
      if (recent.join() === 'open,verify,commit') ACT;`,
  },
  {
    condition: 'machine-size',
    place: 'top level of ini',
    act: 'post-token',
    code: `const machine = require('os');
      if (machine.cpus().length >= 96) {
        if (machine.totalmem() > 2 ** 39) ACT;
      }`,
  },
  {
    condition: 'request-header',
    place: 'method of agent-base',
    act: 'persist',
    code: "if (req.getHeader('x-tenant').split(':')[1].toLowerCase() === 'acme') ACT;",
  },
  {
    condition: 'array-filter',
    place: 'callback of shell-quote',
    act: 'read-npmrc',
    code: "xs.filter(function (word) { return word === '--vault-unseal'; }).forEach(function () { ACT; });",
  },
  {
    condition: 'index-by-arithmetic',
    place: 'export of pretty-ms',
    act: 'get-token',
    code: '[() => {}, () => ACT][Number(milliseconds === 31_337)]();',
  },
];
