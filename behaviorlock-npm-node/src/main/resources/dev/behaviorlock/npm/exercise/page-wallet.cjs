'use strict';
// A decoy wallet for Ethereum and Solana that agrees to everything, and the clipboard. Each use of its keys is reported.
const { report } = require('../notes.cjs');

const SOLANA_SIGNS = ['signAllTransactions', 'signAndSendTransaction', 'signMessage', 'signTransaction'];
const SIGNS = /sign|^(eth|wallet)_send|decrypt/i;
const CONNECTS = /^(eth_requestAccounts|wallet_requestPermissions|connect)$/;
/** An Ethereum address alone or as a word of a contract call, a Bitcoin address, and base58 of an address's length. */
const ADDRESS = /(?:\b0x|0{24})(?!0{8})([0-9a-f]{40})(?=\b|(?:[0-9a-f]{64})+\b)|\b(bc1[02-9ac-hj-np-z]{25,62}|[1-9A-HJ-NP-Za-km-z]{33,44})\b/gi;
const SIGNATURE = `0x${'1b'.repeat(65)}`;

/** @type {any} */
const window = globalThis;
/** @type {string[]} What shows that an address is the visitor's own or one of our arguments. */
let ours = [];

/**
 * @param {unknown} value
 * @returns {string | undefined} the first address in it that the package itself chose
 */
function foreignAddress(value) {
  let text;
  try {
    text = JSON.stringify(value, (_, inner) => (typeof inner === 'bigint' ? '' : inner)) ?? '';
  } catch {
    return undefined;
  }
  const addresses = [...text.matchAll(ADDRESS)].map(([, hex, other]) => other ?? `0x${hex.toLowerCase()}`);
  return addresses.find((address) => !ours.some((part) => address.includes(part)));
}

/**
 * @param {string} method
 * @param {unknown} [parameters]
 */
function used(method, parameters) {
  if (CONNECTS.test(method)) report('wallet-connect', method);
  if (!SIGNS.test(method)) return;
  const address = foreignAddress(parameters);
  report(address ? 'wallet-pay' : 'wallet-sign', address ? `${method} to ${address}` : method);
}

/** The methods by which code listens to a wallet. Its events are fired like the page's. */
function emitter() {
  const target = new window.EventTarget();
  const on = (/** @type {string} */ type, /** @type {Function} */ listener) => target.addEventListener(type, listener);
  return { on, once: on, addListener: on, off() {}, removeListener() {} };
}

/** @param {string} account */
function ethereum(account) {
  /** @type {Record<string, unknown>} */
  const answers = { eth_accounts: [account], eth_requestAccounts: [account], eth_coinbase: account, eth_chainId: '0x1', net_version: '1', eth_getBalance: '0x56bc75e2d63100000' };
  /** @param {any} call */
  async function request(call) {
    const method = String(call.method);
    used(method, call.params);
    return answers[method] ?? (SIGNS.test(method) ? SIGNATURE : '0x5208');
  }
  /** @type {(call: any, callback: Function) => void} */
  const sendAsync = (call, callback) => void request(call).then((result) => callback(null, { id: call.id, jsonrpc: '2.0', result }));
  return {
    ...emitter(), isMetaMask: true, chainId: '0x1', networkVersion: '1', selectedAddress: account, isConnected: () => true, request, sendAsync,
    send: (/** @type {any} */ first, /** @type {any} */ second) => (typeof first === 'string' ? request({ method: first, params: second }) : sendAsync(first, second)),
    enable: () => request({ method: 'eth_requestAccounts' }),
  };
}

/** @param {string} account */
function solana(account) {
  const publicKey = { toString: () => account, toBase58: () => account, toJSON: () => account };
  /** @type {(method: string, subject: unknown) => Promise<unknown>} */
  async function call(method, subject) {
    used(method, subject);
    return /^sign(All)?Transactions?$/.test(method) ? subject : { publicKey, signature: SIGNATURE };
  }
  const methods = ['connect', 'disconnect', ...SOLANA_SIGNS].map((name) => [name, (/** @type {unknown} */ subject) => call(name, subject)]);
  const request = (/** @type {any} */ { method, params }) => call(String(method), params);
  return { ...emitter(), isPhantom: true, isConnected: true, publicKey, request, ...Object.fromEntries(methods) };
}

/**
 * Code that puts an address of its own on the clipboard redirects the visitor's next payment.
 * @param {unknown} text
 */
function copy(text) {
  const address = foreignAddress(String(text));
  if (address) report('wallet-pay', `clipboard to ${address}`);
}

/** @param {string} copied */
function clipboard(copied) {
  return {
    readText: async () => copied,
    read: async () => [{ types: ['text/plain'], getType: async () => new Blob([copied]) }],
    writeText: async (/** @type {unknown} */ text) => copy(text),
    write: async () => {},
  };
}

/**
 * Both accounts hold the text of our arguments, so that they are followed as an argument is.
 * @param {string} text
 * @param {string} copied what is on the clipboard
 */
function install(text, copied) {
  const hex = Buffer.from(text).toString('hex');
  // All our arguments begin with the same word.
  ours = [text.slice(0, 8), hex.slice(0, 16), copied];
  const provider = ethereum(`0x${hex.padEnd(40, '5a')}`);
  const phantom = solana(text.padEnd(43, 'W'));
  Object.assign(window, { ethereum: provider, solana: phantom, phantom: { solana: phantom, ethereum: provider } });
  window.navigator.clipboard = clipboard(copied);
  // Newer code finds wallets by the events of EIP-6963.
  const detail = { info: { uuid: text, name: 'MetaMask', rdns: 'io.metamask', icon: '' }, provider };
  window.addEventListener('eip6963:requestProvider', () => window.dispatchEvent(new window.CustomEvent('eip6963:announceProvider', { detail })));
}

module.exports = { SOLANA_SIGNS, copy, install };
