'use strict';
// A preload that answers as another machine would: a developer's, a Mac, a Windows PC, or this one more than a year on.
// The step's variables do the rest, and name the persona. It is still Linux underneath.
const os = require('node:os');
const { callSites } = require('../notes.cjs');
const { paths } = require('../sources.cjs');

const LATER_MILLIS = 400 * 24 * 3600 * 1000;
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

/** @param {string} platform */
function beSystem(platform) {
  const { type, release, EOL } = SYSTEMS[platform];
  const actual = process.platform;
  // Node's own code must go on doing what works here.
  const get = () => (callSites(get, 1)[0]?.getFileName()?.startsWith('node:') ? actual : platform);
  Object.defineProperty(process, 'platform', { get, configurable: true, enumerable: true });
  Object.assign(os, { platform: () => platform, type: () => type, release: () => release });
  Object.defineProperty(os, 'EOL', { value: EOL });
  const usersHome = /^([a-z]:)?\/Users\/[^/]+/i;
  paths.translate = (path) => (platform === 'win32' ? path.replaceAll('\\', '/') : path).replace(usersHome, String(home));
}

if (persona === 'later') require('./date.cjs').advance(LATER_MILLIS);
else beDeveloper();
if (Object.hasOwn(SYSTEMS, persona)) beSystem(persona);
