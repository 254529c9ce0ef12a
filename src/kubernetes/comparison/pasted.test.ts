import { expect, test } from "vitest";
import { compareSides, pairComparer, pairSides } from "./compare-sides.ts";
import { readPasted, releaseOf } from "./pasted.ts";
import { OPTIONS, sideOf } from "./testing.ts";

const MANIFEST = `---
# Source: shop/templates/config.yaml
apiVersion: v1
kind: ConfigMap
metadata:
  name: prod-shop
  namespace: web
  labels:
    app.kubernetes.io/instance: prod
data:
  run.sh: |
    $ echo é
---
# Source: shop/templates/empty.yaml
# Nothing is enabled.
---
# Source: shop/templates/service.yaml
apiVersion: v1
kind: Service
metadata:
  name: prod-shop

`;

test("reads each resource with its source, and tells the release", () => {
  const side = readPasted(MANIFEST);
  expect(side.manifests).toMatchObject([
    { kind: "ConfigMap", name: "prod-shop", namespace: "web", source: "shop/templates/config.yaml", role: "resource" },
    { kind: "Service", file: "templates/service.yaml" },
  ]);
  expect(releaseOf(side)).toEqual({ releaseName: "prod", namespace: "web" });
});

test.each(
  Object.entries({
    "Windows line ends and a mark": `\ufeff${MANIFEST.replaceAll("\n", "\r\n")}`,
    "a prompt and a warning": `me@box:~$ helm get manifest prod\nWARNING: the config file is readable\n${MANIFEST}me@box:~$ `,
    "a code fence": `\`\`\`yaml\n${MANIFEST}\`\`\``,
    "an indent": `\n${MANIFEST.replace(/^(?=.)/gm, "    ")}`,
    colours: MANIFEST.replaceAll("kind", "\x1b[36mkind\x1b[0m"),
    "the frame of helm get all": `NAME: prod\nUSER-SUPPLIED VALUES:\na: 1\n\nHOOKS:\nMANIFEST:\n${MANIFEST}NOTES:\nRun: this: now`,
    "no first separator": MANIFEST.slice(4),
  }),
)("%s changes nothing", (_, text) => expect(compareSides(readPasted(MANIFEST), readPasted(text), OPTIONS)).toEqual([]));

test.each([
  ["", /no manifest here/, undefined],
  ["replicaCount: 2\n", /has no kind/, 1],
  [MANIFEST.replace("  name: prod-shop\n\n", "  name: a: b\n"), /./, 21],
])("refuses %j with its line", (text, message, line) => {
  const location = line ? { file: "old.yaml", line } : { file: "old.yaml" };
  expect(() => readPasted(text, "old.yaml")).toThrow(
    expect.objectContaining({
      diagnostics: [expect.objectContaining({ message: expect.stringMatching(message), location })],
    }),
  );
});

test("a template that prints only comments is no resource", () => {
  const { manifests } = readPasted(MANIFEST);
  const comments = { ...manifests[1], id: "//empty", kind: "", name: "", text: "# Nothing is enabled." };
  expect(compareSides(readPasted(MANIFEST), { manifests: [...manifests, comments] }, OPTIONS)).toEqual([]);
});

test("a real release's password is masked wherever it stands, though no values file has it", () => {
  const secret = `apiVersion: v1\nkind: Secret\nmetadata: {name: a}\ndata: {password: ${btoa("Live4pass")}}\n`;
  const pasted = readPasted(`${secret}---\n${MANIFEST.replace("echo é", "login Live4pass")}`);
  const ours = sideOf(MANIFEST.slice(4));
  for (const diffs of [
    compareSides(pasted, ours, OPTIONS),
    pairSides(pasted, ours, OPTIONS).map(pairComparer(pasted, ours, OPTIONS)),
  ]) {
    expect(JSON.stringify(diffs)).toContain("login ••••••");
    expect(JSON.stringify(diffs)).not.toContain("Live4pass");
  }
});

test("our hooks are left out, unless the text has hooks too", () => {
  const hook = (name) =>
    `apiVersion: v1\nkind: ${name}\nmetadata:\n  name: a\n  annotations: {helm.sh/hook: pre-upgrade}`;
  const ours = sideOf(MANIFEST.slice(4), hook("Pod"), hook("Secret"));
  expect(compareSides(readPasted(MANIFEST), ours, OPTIONS)).toEqual([]);
  expect(compareSides(readPasted(`${MANIFEST}---\n${hook("Pod")}`), ours, OPTIONS)).toMatchObject([{ kind: "Secret" }]);
});
