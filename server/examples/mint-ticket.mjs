// Mints a ticket as a game's backend would, with nothing but Node's own library.
// usage: node mint-ticket.mjs KEY_FILE SERVER ACCOUNT [NAME] [ROOM] [LEVEL] [CLAIM=VALUE]...
import { createCipheriv, randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';

const LIFETIME_S = 60;

/**
 * @param {string} keyFile The text of the key file. Its last key mints.
 * @param {{server: string, account: string, name?: string, room?: string, level?: string}} claims
 * @param {string[][]} more Pairs such as ["data.team", "blue"] or ["size", "4"].
 * @returns {string} A secret: hand it to that one client over HTTPS, and never log it.
 */
function mintTicket(keyFile, { server, account, name = '', room = '', level = '' }, more = []) {
  const last = [...keyFile.matchAll(/^\s*(\d+)\s+([0-9a-f]{64})\s*$/gim)].at(-1);
  if (!last) throw new Error('no key: make a key file with `seamless-server keygen`');
  const heading = Buffer.of(more.length > 0 ? 2 : 1, 0, 0, 0, 0);
  heading.writeUInt32LE(Number(last[1]), 1);

  const secret = randomBytes(32);
  const expiry = Buffer.alloc(8);
  expiry.writeBigUInt64LE(BigInt(Math.floor(Date.now() / 1000) + LIFETIME_S));
  const flags = Buffer.of(0); // docs/protocol.md has them.
  const texts = [account, name, room, level, server, ...more.flat()].flatMap((text) => {
    const length = Buffer.alloc(1);
    length.writeUInt8(Buffer.byteLength(text));
    return [length, Buffer.from(text)];
  });
  const plaintext = Buffer.concat([secret, expiry, flags, ...texts]);

  const nonce = randomBytes(12);
  const key = Buffer.from(last[2], 'hex');
  const cipher = createCipheriv('chacha20-poly1305', key, nonce, { authTagLength: 16 });
  cipher.setAAD(heading, { plaintextLength: plaintext.length });
  const sealed = [cipher.update(plaintext), cipher.final(), cipher.getAuthTag()];
  return Buffer.concat([secret, heading, nonce, ...sealed]).toString('base64url');
}

const [keyPath, server, account, name, room, level, ...pairs] = process.argv.slice(2);
if (!account) {
  console.error('usage: node mint-ticket.mjs KEY_FILE SERVER ACCOUNT [NAME] [ROOM] [LEVEL] [CLAIM=VALUE]...');
  process.exit(2);
}
const more = pairs.map((pair) => pair.split(/=(.*)/, 2));
console.log(mintTicket(readFileSync(keyPath, 'utf8'), { server, account, name, room, level }, more));
