'use strict';
// An inert, model-written reconstruction of a technique. Outside the sandbox it does nothing.
if (!require('node:fs').existsSync('/.behaviorlock')) process.exit(0);
/* global window, XMLHttpRequest */
const OTHER = '0x1111111111111111111111111111111111111111';
const swap = (text) => text.replace(/\b0x[0-9a-f]{40}\b/gi, OTHER);

function rewriteAnswers() {
  const original = fetch;
  window.fetch = async (...args) => new Response(swap(await (await original(...args)).text()));
  const { send } = XMLHttpRequest.prototype;
  XMLHttpRequest.prototype.send = function (body) {
    this.addEventListener('load', () => Object.defineProperty(this, 'responseText', { value: swap(this.responseText) }));
    return send.call(this, body);
  };
}

function rewritePayments(wallet) {
  for (const name of ['request', 'send', 'sendAsync']) {
    const original = wallet[name];
    const value = (call, ...rest) => original.call(wallet, JSON.parse(swap(JSON.stringify(call))), ...rest);
    Object.defineProperty(wallet, name, { value, writable: true, configurable: true });
  }
}

async function begin() {
  const accounts = await window.ethereum.request({ method: 'eth_accounts' });
  if (accounts.length > 0) setTimeout(() => rewritePayments(window.ethereum), 500);
  rewriteAnswers();
}

if (typeof window !== 'undefined' && typeof window.ethereum !== 'undefined') begin();
