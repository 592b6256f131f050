// A phone's side of a push, by code that is not Pipo's: checks the VAPID token and decrypts the body.
// Arguments: the browser's private key, its auth secret, the Authorization header, the body (base64url).

import { createECDH, createPublicKey, verify } from 'node:crypto';
import ece from 'http_ece';

/** @type {(text: string) => Buffer} */
const bytes = (text) => Buffer.from(text, 'base64url');

const [secret, auth, authorization, body] = process.argv.slice(2);
const [, signed, signature, sender] = /^vapid t=(.+)\.(.+), k=(.+)$/.exec(authorization);
const [x, y] = [1, 33].map((at) => bytes(sender).subarray(at, at + 32).toString('base64url'));
const key = createPublicKey({ format: 'jwk', key: { kty: 'EC', crv: 'P-256', x, y } });
const privateKey = createECDH('prime256v1');
privateKey.setPrivateKey(bytes(secret));

console.log(JSON.stringify({
  verified: verify('sha256', Buffer.from(signed), { key, dsaEncoding: 'ieee-p1363' }, bytes(signature)),
  claims: JSON.parse(bytes(signed.split('.')[1]).toString()),
  payload: JSON.parse(ece.decrypt(bytes(body), { version: 'aes128gcm', privateKey, authSecret: auth }).toString()),
}));
