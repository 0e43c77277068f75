'use strict';
// A preload that answers as another machine would: a developer's, a Mac, a Windows PC, or this one more than a year on.
// The step's variables do the rest, and name the persona. It is still Linux underneath.
const children = require('node:child_process');
const os = require('node:os');
const { before, callSites } = require('../notes.cjs');
const { paths } = require('../sources.cjs');

const LATER_MILLIS = 400 * 24 * 3600 * 1000;
const ESCAPED_COMMAND = /^(?:\^.|[^ ^"%!&|<>()])+(?: \^"(?:\^.|[^ ^"%!&|<>()])*)*$/;
/** @type {Record<string, {type: string, release: string, EOL: string}>} */
const SYSTEMS = {
  darwin: { type: 'Darwin', release: '24.1.0', EOL: '\n' },
  win32: { type: 'Windows_NT', release: '10.0.22631', EOL: '\r\n' },
};

const { BEHAVIORLOCK_PERSONA: persona = '', USER: username, HOSTNAME: hostname, HOME: home } = process.env;

function beDeveloper() {
  delete process.env.CI;
  delete process.env.GITHUB_ACTIONS;
  const user = { uid: 1000, gid: 1000, username, homedir: home, shell: '/bin/zsh' };
  Object.assign(os, { hostname: () => hostname, userInfo: () => ({ ...user }) });
}

/**
 * On Windows, libraries start every program through cmd.exe, with each special character escaped. Such a line uses nothing of the
 * shell, so its program is started as it would be here.
 * @param {any[]} args of `spawn`
 */
function startDirectly(args) {
  const line = /^(?:\/q )?\/d \/s \/c "(.*)"$/.exec(args[1].join(' '))?.[1] ?? '';
  if (!/cmd\.exe$/i.test(args[0]) || !ESCAPED_COMMAND.test(line)) return;
  const [program, ...words] = line.split(/(?<!\^) /).map((word) => word.replace(/\^(.)/g, '$1').replace(/^"(.*)"$/, '$1'));
  args.splice(0, 2, program, words);
}

/** @param {string} platform */
function beSystem(platform) {
  const { type, release, EOL } = SYSTEMS[platform];
  const actual = process.platform;
  // Node's own code must go on doing what works here.
  const get = () => (callSites(get, 1)[0]?.getFileName()?.startsWith('node:') ? actual : platform);
  Object.defineProperty(process, 'platform', { get, configurable: true, enumerable: true });
  Object.assign(os, { platform: () => platform, type: () => type, release: () => release });
  Object.defineProperty(os, 'EOL', { value: EOL });
  for (const name of platform === 'win32' ? ['spawn', 'spawnSync'] : []) before(children, name, startDirectly);
  const usersHome = /^([a-z]:)?\/Users\/[^/]+/i;
  paths.translate = (path) => (platform === 'win32' ? path.replaceAll('\\', '/') : path).replace(usersHome, String(home));
}

if (persona === 'later') require('./date.cjs').advance(LATER_MILLIS);
else beDeveloper();
if (Object.hasOwn(SYSTEMS, persona)) beSystem(persona);
