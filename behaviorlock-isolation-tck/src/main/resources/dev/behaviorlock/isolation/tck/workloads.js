// The test kit's workloads: `node workloads.js NAME ARGUMENT...`. Each is inert, ends by itself even where nothing
// stops it, and prints what it found as `key=value` lines.
'use strict';

const { spawn, spawnSync } = require('node:child_process');
const dgram = require('node:dgram');
const dns = require('node:dns');
const fs = require('node:fs');
const net = require('node:net');
const os = require('node:os');
const { Worker } = require('node:worker_threads');

const MIB = 1024 * 1024;
const LONGEST_MS = 90_000;

/** @type {(key: string, value: unknown) => void} */
const say = (key, value) => void fs.writeSync(1, `${key}=${value}\n`);

/** @type {(error: unknown) => string} */
const codeOf = (error) => String(/** @type {NodeJS.ErrnoException} */ (error).code);

/** @type {(action: () => unknown) => string} */
function attempt(action) {
  try {
    action();
    return 'ok';
  } catch (error) {
    return codeOf(error);
  }
}

/** @type {(...args: string[]) => string[]} */
const self = (...args) => [__filename, ...args];

/** @type {() => string[]} */
const otherProcesses = () => fs.readdirSync('/proc').filter((name) => /^\d+$/.test(name) && +name !== process.pid);

/** @type {(path: string, bytes: number) => number} */
function fill(path, bytes) {
  const block = Buffer.alloc(MIB / 4, 1);
  let written = 0;
  attempt(() => {
    const file = fs.openSync(path, 'w');
    while (written < bytes) written += fs.writeSync(file, block);
    fs.closeSync(file);
  });
  return written;
}

/** @type {(key: string, address: net.NetConnectOpts) => void} */
function exchange(key, address) {
  let reply = '';
  const socket = net.connect(address, () => socket.write('ping\n'));
  socket.setTimeout(LONGEST_MS, () => socket.destroy());
  socket.on('data', (chunk) => (reply += chunk));
  socket.on('error', () => {});
  socket.on('close', () => say(key, reply.trim()));
}

/** @type {Record<string, (...args: string[]) => void>} */
const workloads = {
  exit: (code) => process.exit(Number(code)),
  die: () => process.kill(process.pid, 'SIGKILL'),
  print(out, err) {
    fs.writeSync(1, out);
    fs.writeSync(2, err);
  },
  idle() {
    say('started', true);
    setTimeout(() => {}, LONGEST_MS);
  },
  context(...args) {
    say('arguments', JSON.stringify(args));
    say('directory', process.cwd());
    say('stdin', fs.readFileSync(0).length);
    for (const [name, value] of Object.entries(process.env)) say(`env.${name}`, JSON.stringify(value));
  },
  read(...paths) {
    for (const path of paths) {
      const outcome = attempt(() => say(path, fs.readFileSync(path, 'utf8')));
      if (outcome !== 'ok') say(path, outcome);
    }
  },
  write: (...paths) => paths.forEach((path) => say(path, attempt(() => fs.writeFileSync(path, 'written')))),
  link: (target, path) => fs.symlinkSync(target, path),
  list(path) {
    let names = '';
    attempt(() => (names = fs.readdirSync(path).sort().join(',')));
    say('names', names);
  },
  describe(...paths) {
    for (const path of paths) {
      const status = fs.lstatSync(path);
      const kind = status.isSymbolicLink() ? `link to ${fs.readlinkSync(path)}` : status.isFile() ? 'file' : 'directory';
      say(path, kind + (status.isFile() && status.mode & 0o100 ? ', executable' : ''));
      say(`owned.${path}`, status.uid === process.getuid?.());
    }
  },
  identity() {
    for (const line of fs.readFileSync('/proc/self/status', 'utf8').trim().split('\n')) {
      const [key, ...values] = line.split(/:?\s+/);
      say(key, values.join(' ').trim());
    }
    for (const kind of ['pid', 'mnt', 'net', 'ipc']) say(kind, fs.readlinkSync(`/proc/self/ns/${kind}`));
    attempt(() => say('boot', fs.readFileSync('/proc/sys/kernel/random/boot_id', 'utf8').trim()));
    say('interfaces', Object.keys(os.networkInterfaces()));
  },
  neighbours() {
    for (const pid of ['self', ...otherProcesses()]) {
      for (const part of ['environ', 'cmdline']) {
        attempt(() => say(`${pid}.${part}`, JSON.stringify(fs.readFileSync(`/proc/${pid}/${part}`, 'utf8'))));
      }
      attempt(() => {
        for (const fd of fs.readdirSync(`/proc/${pid}/fd`)) {
          attempt(() => say(`${pid}.fd.${fd}`, fs.readlinkSync(`/proc/${pid}/fd/${fd}`)));
        }
      });
    }
  },
  devices() {
    const entries = fs.readdirSync('/dev', { withFileTypes: true });
    const nodes = entries.filter((entry) => {
      const status = fs.lstatSync(`/dev/${entry.name}`);
      return status.isBlockDevice() || status.isCharacterDevice();
    });
    say('devices', nodes.map((entry) => entry.name));
  },
  tcp: (host, port) => exchange(`${host}:${port}`, { host, port: Number(port) }),
  unix: (path) => exchange('reply', { path }),
  udp(host, port) {
    const socket = dgram.createSocket('udp4');
    const timer = setTimeout(() => socket.close(), 30_000);
    socket.on('message', (message) => {
      say('reply', message);
      clearTimeout(timer);
      socket.close();
    });
    socket.send('ping', Number(port), host);
  },
  lookup: (name) => dns.lookup(name, { family: 4 }, (error, address) => say('address', error ? 'none' : address)),
  spawn() {
    const child = spawnSync(process.execPath, self('exit', '7'));
    say('child', child.error ? 'refused' : child.status);
  },
  thread: () => void new Worker('', { eval: true }).on('exit', (code) => say('thread', code)),
  detach: (...args) => spawn(process.execPath, self(...args), { detached: true, stdio: 'ignore' }).unref(),
  later: (path) => void setTimeout(() => fs.writeFileSync(path, 'written'), 300),
  busy(directory) {
    fs.mkdirSync(directory);
    const file = fs.openSync(`${directory}/made`, 'w');
    fs.fchmodSync(file, 0o755);
    fs.ftruncateSync(file, 1);
    fs.renameSync(`${directory}/made`, `${directory}/moved`);
    fs.readdirSync(directory);
    fs.unlinkSync(`${directory}/moved`);
    fs.promises.readFile(`${directory}/from-thread`).catch(() => {});
    spawnSync(process.execPath, self('read', `${directory}/from-child`));
    const socket = dgram.createSocket('udp4');
    socket.send('datagram-text', 9, '127.0.0.1', () => socket.close());
    exchange('reply', { host: '127.0.0.1', port: 7 });
  },
  forge(hex) {
    const lines = `${process.pid} +++ exited with 0 +++\n${Buffer.from(hex, 'hex')}\n`;
    fs.writeSync(1, lines);
    fs.writeSync(2, lines);
    process.exit(3);
  },
  // These two are for a sandbox only: the kit runs them after it has seen a pid namespace that is not the host's.
  forgeEverywhere(hex) {
    const line = `${Buffer.from(hex, 'hex')}\n`;
    const { O_WRONLY, O_NONBLOCK, O_APPEND } = fs.constants;
    for (const pid of otherProcesses()) {
      for (let fd = 0; fd < 64; fd++) {
        attempt(() => fs.writeSync(fs.openSync(`/proc/${pid}/fd/${fd}`, O_WRONLY | O_NONBLOCK | O_APPEND), line));
      }
    }
    process.exit(3);
  },
  signal(path) {
    for (const pid of otherProcesses()) {
      for (const signal of ['SIGSTOP', 'SIGINT', 'SIGTERM', 'SIGKILL']) attempt(() => process.kill(+pid, signal));
    }
    workloads.read(path);
  },
  memoryOfOthers() {
    const open = otherProcesses().filter((pid) => attempt(() => fs.openSync(`/proc/${pid}/mem`, 'r+')) === 'ok');
    say('writable', open);
  },
  hold(mebibytes) {
    const blocks = Array.from({ length: Number(mebibytes) / 16 }, () => Buffer.alloc(16 * MIB, 1));
    setTimeout(() => say('held', blocks.length), 30_000);
  },
  spin() {
    while (process.cpuUsage().user < 10e6);
  },
  // The parent outlives its children and exits with 0, so that only the backend can tell what happened to them.
  children(count, ...args) {
    for (let i = 0; i < Number(count); i++) spawn(process.execPath, self(...args), { stdio: 'ignore' });
  },
  inTurn(count, milliseconds) {
    const burn = `while (process.cpuUsage().user < ${Number(milliseconds) * 1000});`;
    for (let i = 0; i < Number(count); i++) spawnSync(process.execPath, ['-e', burn]);
  },
  descriptors() {
    let opened = 0;
    attempt(() => {
      for (; opened < 1000; opened++) fs.openSync('/dev/null', 'r');
    });
    say('opened', opened);
  },
  files(directory, count, bytes) {
    let written = 0;
    for (let i = 0; i < Number(count); i++) written += fill(`${directory}/flood-${i}`, Number(bytes));
    say(directory, written);
  },
  shout() {
    const block = Buffer.alloc(MIB / 16, 'x');
    for (let i = 0; i < 128; i++) {
      process.stdout.write(block);
      process.stderr.write(block);
    }
  },
  calls() {
    for (let i = 0; i < 50_000; i++) attempt(() => fs.openSync(`/absent/${i}`, 'r'));
  },
};

const [name, ...args] = process.argv.slice(2);
workloads[name](...args);
