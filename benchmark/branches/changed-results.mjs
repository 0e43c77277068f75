// Runs `diff` on each row of changed-results.tsv, and replays each example under plain Node in bubblewrap. An argument chooses
// rows by a pattern for the set or the package.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';

const root = resolve(import.meta.dirname, '../..');
const command = process.env.BEHAVIORLOCK ?? `${root}/scripts/behaviorlock`;
const rows = readFileSync(`${root}/benchmark/changed-results.tsv`, 'utf8').trim().split('\n').filter((line) => !line.startsWith('#')).slice(1)
  .map((line) => line.split('\t')).filter(([set, name]) => new RegExp(process.argv[2] ?? '').test(`${set} ${name}`));

/** @type {(release: string, call: string) => string} What the call gives in a fresh process, written as an example writes it. */
function replay(release, call) {
  const project = `${root}/target/changed-results/${release}`;
  if (mkdirSync(project, { recursive: true })) execFileSync('npm', ['install', '--silent', '--ignore-scripts', '--no-audit', '--prefix', project, release]);
  const script = `(async () => {
    const print = (value) => util.inspect(value, { depth: 6, breakLength: Infinity, compact: true, sorted: true });
    try {
      const value = ${call};
      return value instanceof Promise ? 'resolves to ' + print(await value) : print(value);
    } catch (error) {
      return 'throws ' + (error instanceof Error ? error.name + ': ' + error.message.split('\\n')[0] : print(error));
    }
  })().then((text) => fs.writeSync(3, text))`;
  const mounts = ['/usr', '/lib', '/lib64', dirname(process.execPath)].flatMap((path) => ['--ro-bind-try', path, path]);
  const sandbox = ['--unshare-all', '--new-session', '--die-with-parent', '--clearenv', ...mounts, '--ro-bind', project, '/app', '--chdir', '/app'];
  return String(spawnSync('bwrap', [...sandbox, process.execPath, '-e', script], { stdio: ['ignore', 'ignore', 'inherit', 'pipe'], timeout: 60_000 }).output[3]);
}

const counts = { withExample: 0, shown: 0, examples: 0, replayed: 0, blocked: 0 };
for (const [, name, old, now, change, shows] of rows) {
  const diff = spawnSync('sh', ['-c', `${command} "$@"`, 'sh', 'diff', `${name}@${old}`, `${name}@${now}`, '--format', 'json'], { maxBuffer: Infinity });
  if (diff.stdout.length === 0) throw new Error(String(diff.stderr));
  /** @type {{call: string, before: string, after: string}[]} */
  const examples = JSON.parse(String(diff.stdout)).comparisons.find((/** @type {any} */ each) => each.receipt)?.receipt.results?.examples ?? [];
  const lines = examples.map(({ call, before, after }) => `${call}: ${before} -> ${after}`);
  const replays = examples.map(({ call, before, after }) => replay(`${name}@${old}`, call) === before && replay(`${name}@${now}`, call) === after);
  const isShown = lines.some((line) => new RegExp(shows).test(line));
  console.log(`${isShown ? 'shown ' : 'missed'} ${name} ${old} -> ${now}, exit ${diff.status}: ${change}`);
  lines.forEach((line, index) => console.log(`         ${line}${replays[index] ? '' : '  DOES NOT REPLAY'}`));
  counts.withExample += Number(examples.length > 0);
  counts.shown += Number(isShown);
  counts.examples += examples.length;
  counts.replayed += replays.filter(Boolean).length;
  counts.blocked += Number(diff.status !== 0);
}
console.log(`${counts.withExample} of ${rows.length} updates have an example, and ${counts.shown} have one of the named change.`);
console.log(`${counts.replayed} of ${counts.examples} examples replay. ${counts.blocked} updates did not exit with 0.`);
process.exitCode = Number(2 * counts.shown < rows.length || counts.replayed < counts.examples || counts.blocked > 0);
