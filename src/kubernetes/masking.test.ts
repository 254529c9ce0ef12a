import { expect, test } from "vitest";
import { MASK } from "../credentials/mask.ts";
import { credentialFields, filesOf, knownInSecrets, maskDecoded, maskManifest } from "./masking.ts";

const CONFIG = "route: ops\nwebhook_configs:\n- url: https://example.com/abc\n";
const secret = {
  kind: "Secret",
  text: [
    "kind: Secret",
    "data:",
    `  password: ${btoa("Zq7abc1")}`,
    `  user: ${btoa("admin")}`,
    `  config.yaml: "${btoa(CONFIG)}"`,
    "  store.jks: /u3+7Q==",
    "stringData:",
    "  note.txt: |",
    "    one",
    "    two",
    "",
  ].join("\n"),
};
const pod = {
  kind: "Pod",
  text: "kind: Pod\nspec:\n  env:\n  - name: DB_PASSWORD\n    value: abc\n  - name: SEED\n    value: Zq7abc1\n  args: [--token=x]\n",
};

test("masks the entries of a Secret that are or hold a credential", () => {
  expect(maskManifest(secret).split("\n").slice(2, 6)).toEqual([
    `  password: ${MASK}`,
    `  user: ${btoa("admin")}`,
    `  config.yaml: "${MASK}"`,
    `  store.jks: ${MASK}`,
  ]);
});

test("passes over the schemas of a CRD, and masks what follows them", () => {
  const version = "  - schema:\n      openAPIV3Schema:\n        description: 'password: a text'\n    served: true\n";
  const text = `spec:\n  versions:\n${version}${version}  conversion:\n    url: https://me:Zq7abc1@example.com\n`;
  const crd = { kind: "CustomResourceDefinition", text };
  expect(maskManifest(crd)).toBe(text.replace("Zq7abc1", MASK));
  expect(credentialFields(crd)).toMatchObject([{ path: ["spec", "conversion", "url"], line: 12 }]);
});

test("decodes its entries, and masks only the credential in a file", () => {
  const maskedConfig = CONFIG.replace("https://example.com/abc", MASK);
  expect(filesOf(secret)).toMatchObject([
    { name: "password", line: 3, text: "Zq7abc1", masked: MASK, size: 7 },
    { name: "user", masked: "admin" },
    { name: "config.yaml", line: 5, text: CONFIG, masked: maskedConfig, isEncoded: true },
    { name: "store.jks", isBinary: true, text: "", size: 4 },
    { name: "note.txt", section: "stringData", masked: "one\ntwo\n", isEncoded: false },
  ]);
  expect(maskDecoded(secret, 3, ["Zq7abc1"])).toEqual([MASK]);
  expect(filesOf(pod)).toEqual([]);
});

test("lists a resource's credentials, and more once more is known", () => {
  expect(credentialFields(pod)).toEqual([
    { path: ["spec", "env", 0, "value"], line: 5, name: "DB_PASSWORD", value: "abc", isWhole: true },
    { path: ["spec", "args", 0], line: 8, name: "--token", value: "x", isWhole: false },
  ]);
  expect(credentialFields(pod, knownInSecrets([secret, pod])).map(({ line }) => line)).toEqual([5, 7, 8]);
});
