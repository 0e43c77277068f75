'use strict';
// Runs the driver until it has finished, in a new process after each crash: `node -e THIS DRIVER PLAN`. It is passed as text,
// since package code could rewrite a file. The driver reads the journal so far, continues it on descriptor 3, and writes its own
// failures to descriptor 4. What the package prints is dropped.
const { spawnSync } = require('node:child_process');

const MOST_LIVES = 200;
const FLAGS = ['--max-old-space-size=1024', '--min-semi-space-size=8', '--no-warnings', '--no-force-async-hooks-checks'];
/** As ExerciseStep.java names it. */
const CRASHED_TOO_OFTEN = 71;

const { DRIVER_OPTIONS: NODE_OPTIONS, ...env } = process.env;
// Beside an extra authority Node would first parse all of its own, which doubles its start and none of which is needed.
const args = [...FLAGS, ...(env.NODE_EXTRA_CA_CERTS ? ['--use-openssl-ca'] : []), ...process.argv.slice(1)];
// A listener that never gets its turn still keeps a signal that was meant for others from ending this process.
for (const signal of ['SIGHUP', 'SIGINT', 'SIGQUIT', 'SIGTERM', 'SIGUSR1', 'SIGUSR2']) process.on(signal, () => {});

let journal = '';
for (let lives = 0; lives < MOST_LIVES; lives++) {
  // In a session of its own, a call that kills its process group does not take this process with it.
  const options = { env: { ...env, NODE_OPTIONS }, input: journal, detached: true, maxBuffer: Infinity };
  const life = String(spawnSync(process.execPath, args, { ...options, stdio: ['pipe', 'ignore', 'ignore', 'pipe', 2] }).output?.[3] ?? '');
  if (life.endsWith('finished')) process.exit(0);
  // No package code has run by then, so the failure is our own.
  if (/^(?:start@\S+ )?$/.test(life)) throw new Error('the driver did not start');
  journal += `${life};`;
}
process.exit(CRASHED_TOO_OFTEN);
