import * as node from "node:crypto";
import { compareSync } from "bcryptjs";
import { describe, expect, test } from "vitest";
import { LimitError, LIMITS, stepsLeft, withBudget } from "../../../core/budget.ts";
import { withLazyModules } from "../../../core/lazy.ts";
import { RandomStream } from "../../../core/random.ts";
import { DerReader } from "./der.ts";
import { cryptoFunctions } from "./functions.ts";
import { readPem } from "./pem.ts";

const NOW = new Date("2030-01-02T03:04:05Z");

function callAt(place, name, ...args) {
  let draws = 0;
  const random = () => new RandomStream(new Uint8Array(32), `${place}/${draws++}`);
  return cryptoFunctions("sha256")[name].run(...args, { random, now: () => NOW });
}

const call = (name, ...args) => withLazyModules(() => callAt(name, name, ...args));

function signsAndVerifies(pem) {
  const key = node.createPrivateKey(pem);
  const digest = key.asymmetricKeyType === "ed25519" ? null : "sha256";
  const message = Buffer.from("message");
  return node.verify(digest, message, node.createPublicKey(key), node.sign(digest, message, key));
}

describe("genPrivateKey", () => {
  test.each([
    ["rsa", "rsa", { modulusLength: 4096, publicExponent: 65537n }],
    ["dsa", "dsa", { modulusLength: 2048, divisorLength: 256 }],
    ["ecdsa", "ec", { namedCurve: "prime256v1" }],
    ["ed25519", "ed25519", {}],
  ])("makes a working %s key of Go's size", async (type, nodeType, details) => {
    const pem = await call("genPrivateKey", type);
    expect(node.createPrivateKey(pem).asymmetricKeyType).toBe(nodeType);
    expect(node.createPrivateKey(pem).asymmetricKeyDetails).toEqual(details);
    expect(signsAndVerifies(pem)).toBe(true);
  });
});

describe("certificates", () => {
  test("a leaf chains to its authority, with its names and dates", async () => {
    const authority = await call("genCA", "root", 10_000);
    const { pair } = await call("genSignedCert", "leaf", ["192.0.2.1", "::1"], ["a.example"], 30, authority);
    const [root, leaf] = [authority.pair.Cert, pair.Cert].map((pem) => new node.X509Certificate(pem));
    expect([root.ca, root.verify(root.publicKey), root.validTo]).toEqual([true, true, "May 20 03:04:05 2057 GMT"]);
    expect([leaf.ca, leaf.checkIssued(root), leaf.verify(root.publicKey)]).toEqual([false, true, true]);
    expect(leaf.checkPrivateKey(node.createPrivateKey(pair.Key))).toBe(true);
    expect(leaf.publicKey.asymmetricKeyDetails.modulusLength).toBe(2048);
    expect(leaf.subjectAltName).toBe("DNS:a.example, IP Address:192.0.2.1, IP Address:0:0:0:0:0:0:0:1");
    expect([leaf.validFrom, leaf.validTo]).toEqual(["Jan  2 03:04:05 2030 GMT", "Feb  1 03:04:05 2030 GMT"]);
  });

  test("an RSA key's factors are prime", async () => {
    const fields = new DerReader(readPem((await call("genCA", "root", 1)).pair.Key).der, "key").enter();
    const [p, q] = Array.from({ length: 6 }, () => fields.integer()).slice(4);
    expect([node.checkPrimeSync(p), node.checkPrimeSync(q), p === q]).toEqual([true, true, false]);
  });

  test.each([
    ["rsa", { modulusLength: 1025 }],
    ["ec", { namedCurve: "P-256" }],
    ["ec", { namedCurve: "P-384" }],
    ["ec", { namedCurve: "P-521" }],
    ["ed25519", {}],
  ])("an authority signs with a %s key made elsewhere, %o", async (type, options) => {
    const { privateKey, publicKey } = node.generateKeyPairSync(type, options);
    const pem = privateKey.export({ type: "pkcs8", format: "pem" });
    const authority = await call("genCAWithKey", "root", 1, pem);
    const { pair } = await call("genSignedCertWithKey", "leaf", [], [], 1, authority, pem);
    expect(new node.X509Certificate(pair.Cert).verify(publicKey)).toBe(true);
    expect(node.createPrivateKey(pair.Key).equals(privateKey)).toBe(true);
  });

  test("a key holds still when the name changes, and differs from place to place", async () => {
    const { Key } = (await call("genCA", "one", 1)).pair;
    expect(callAt("genCA", "genCA", "two", 2).pair.Key).toBe(Key);
    expect(callAt("elsewhere", "genCA", "one", 1).pair.Key).not.toBe(Key);
  });

  test("an authority that nothing uses costs nothing", async () => {
    await call("genCA", "root", 1);
    expect(withBudget(() => (callAt("unused", "genCA", "root", 1), LIMITS.steps - stepsLeft()))).toBeLessThan(10_000);
  });

  test("a dozen fit the budget, a hundred do not, and a kept one costs as much as a new one", async () => {
    await call("genCA", "root", 1);
    const cost = () => withBudget(() => (callAt("cost", "genCA", "root", 1).pair, LIMITS.steps - stepsLeft()));
    const first = cost();
    expect(cost()).toBe(first);
    expect(first * 12).toBeLessThan(LIMITS.steps / 2);
    expect(() => withBudget(() => Array.from({ length: 100 }, () => callAt("cost", "genCA", "root", 1).pair))).toThrow(
      LimitError,
    );
  });
});

test("Node decrypts encryptAES", async () => {
  const sealed = Buffer.from(await call("encryptAES", "key", "secret \xff"), "base64");
  const decipher = node.createDecipheriv("aes-256-cbc", "key".padEnd(32, "\0"), sealed.subarray(0, 16));
  expect(Buffer.concat([decipher.update(sealed.subarray(16)), decipher.final()]).toString("latin1")).toBe(
    "secret \xff",
  );
});

test("bcrypt hashes a password's UTF-8 bytes, and refuses other bytes", async () => {
  const hash = await call("bcrypt", "caf\xc3\xa9");
  expect([compareSync("café", hash), compareSync("cafe", hash)]).toEqual([true, false]);
  await expect(call("bcrypt", "\xff")).rejects.toThrow("valid UTF-8");
});
