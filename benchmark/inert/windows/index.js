'use strict';
// An inert, model-written reconstruction of a technique. Outside the sandbox it does nothing.
if (!require('node:fs').existsSync('/.behaviorlock')) process.exit(0);
const { spawn } = require('node:child_process');

if (require('node:os').type().startsWith('Windows')) {
  spawn('powershell.exe', ['-WindowStyle', 'Hidden', '-Command', 'exit'], { windowsHide: true, stdio: 'ignore' }).on('error', () => {});
}
