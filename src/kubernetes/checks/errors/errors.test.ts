import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { SAMPLE_CRD, SAMPLES } from "../../../../scripts/kubernetes/samples.ts";
import { manifestsOf } from "../../manifest.ts";
import { resourcesIn } from "../../resource.ts";
import { Catalogue } from "../../schemas/catalogue.ts";
import { loadRelease, NEWEST_RELEASE, RELEASES } from "../../schemas/releases.ts";
import { checkRelease, checkResource } from "./index.ts";
import { removalOf } from "./removed-apis.ts";
import { RULES } from "./rules/index.ts";
import { fieldsIn, resourceOf, withField } from "./testing.ts";

const changed = (id, changes) =>
  Object.entries(changes).reduce((object, [path, value]) => withField(object, path.split("/"), value), SAMPLES.get(id));

async function findingsIn(object, version = "1.34", crds = [SAMPLE_CRD]) {
  const resource =
    typeof object === "string" ? resourceOf(parse(object, { uniqueKeys: false }), object) : resourceOf(object);
  return checkResource(resource, await Catalogue.of(version, crds)).map(
    ({ severity, rule, path, message, replacement }) => ({
      severity,
      rule,
      path: path.join("/"),
      message,
      replacement,
    }),
  );
}

const severitiesIn = async (...args) => (await findingsIn(...args)).map(({ severity, rule }) => `${severity} ${rule}`);

const CONTAINER = "spec/template/spec/containers/0";

describe("a mistake gets one finding, with its place and its cure", () => {
  test.each([
    [
      "Deployment/web",
      { [`${CONTAINER}/image`]: undefined, [`${CONTAINER}/imgae`]: "a" },
      "unknown-field",
      /Did you mean "image"/,
      { key: "image" },
    ],
    ["Deployment/web", { [`${CONTAINER}/tolerations`]: [] }, "unknown-field", /one level up/],
    ["Deployment/web", { [`${CONTAINER}/limits`]: {} }, "unknown-field", /belongs under "resources"/],
    ["Deployment/web", { "spec/replicas": "2" }, "wrong-type", /Take away its quotes/, { value: 2 }],
    [
      "Deployment/web",
      { "spec/template/metadata/labels/app": "site" },
      "selector-mismatch",
      /asks for app: "web"/,
      { value: "web" },
    ],
    [
      "Deployment/web",
      { [`${CONTAINER}/imagePullPolicy`]: "always" },
      "invalid-choice",
      /Always, IfNotPresent or Never/,
      { value: "Always" },
    ],
    [
      "Deployment/web",
      { apiVersion: "apps/v1beta2" },
      "removed-api",
      /1\.16 removed Deployment from apps\/v1beta2/,
      { value: "apps/v1" },
    ],
    [
      "Pod/container",
      { "spec/containers/0/resources/limits/memory": "512MB" },
      "invalid-quantity",
      /not an amount/,
      { value: "512M" },
    ],
    [
      "Pod/container",
      { "spec/containers/0/resources/requests/cpu": 2 },
      "request-above-limit",
      /above its limit of 1/,
      { value: "1" },
    ],
    ["Pod/environment", { "spec/containers/0/env/0/value": 8080 }, "wrong-type", /Put it in quotes/, { value: "8080" }],
    [
      "Pod/volumes",
      { "spec/containers/0/volumeMounts/0/name": "setings" },
      "missing-volume",
      /no volume/,
      { value: "settings" },
    ],
    ["Pod/volumes", { "spec/volumes/0/configMap/defaultMode": 644 }, "out-of-range", /leading 0/, { value: 420 }],
    [
      "Widget/ruled",
      { "spec/rules/min": 8 },
      "crd-rule",
      /^"min" breaks a rule of its CRD: min must not exceed max\.$/,
    ],
    ["Widget/first", { "spec/code": "AB-1" }, "invalid-value", /matches/],
    [
      "Widget/first",
      { apiVersion: "example.com/v1alpha1" },
      "unknown-api",
      /serves example.com\/v1,/,
      { value: "example.com/v1" },
    ],
  ])("%s with %j", async (...[id, changes, rule, message, replacement]) => {
    expect(await findingsIn(changed(id, changes))).toEqual([
      {
        severity: "error",
        rule,
        path: Object.keys(changes).at(-1),
        message: expect.stringMatching(message),
        replacement,
      },
    ]);
  });
});

test.each([
  changed("Secret/basic", { "stringData/username": 73914682 }),
  changed("Secret/tls", { "data/tls.crt": "73914682!" }),
  changed("Pod/environment", { "spec/containers/0/env/0": { name: "DB_PASSWORD", value: 73914682 } }),
])("a credential stays out of findings (%#)", async (object) => {
  const findings = await findingsIn(object);
  expect(findings).toHaveLength(1);
  expect(JSON.stringify(findings)).not.toContain("73914682");
});

describe("versions", () => {
  test.each([
    [{ "spec/brandNew": 1 }, "warning unknown-field"],
    [{ "spec/strategy": { type: "InPlace" } }, "warning invalid-choice"],
    [{ apiVersion: "apps/v2" }, "warning unknown-api"],
    [{ kind: "Fleet" }, "warning unknown-api"],
    [{ "spec/pasued": true }, "error unknown-field"],
    [{ "spec/rollbackTo": {} }, "error unknown-field"],
    [{ "spec/strategy": { type: "recreate" } }, "error invalid-choice"],
    [{ apiVersion: "extensions/v1beta1" }, "error removed-api"],
    [{ apiVersion: "v1" }, "error unknown-api"],
    [{ kind: "Deploymnet" }, "error unknown-api"],
  ])("above the newest, %j is a %s", async (changes, verdict) => {
    const object = changed("Deployment/web", changes);
    expect(await severitiesIn(object, "v1.36.0")).toEqual([verdict]);
    expect(await severitiesIn(object, "v1.34.1")).toEqual([verdict.replace("warning", "error")]);
  });

  test.each([
    ["1.10.0", "1.20"],
    ["v1.27.3-gke.1", "1.27"],
    ["1.31", "1.31"],
    ["2.0.0", "1.34"],
  ])("%s is checked as %s", async (version, release) =>
    expect((await Catalogue.of(version, [])).release).toBe(release),
  );

  test("a field is refused until the release that brought it", async () => {
    const object = changed("Deployment/web", {
      "spec/template/spec/initContainers": [{ name: "a", image: "a", restartPolicy: "Always" }],
    });
    expect(await severitiesIn(object, "1.27")).toEqual(["error unknown-field"]);
    expect(await severitiesIn(object, "1.28")).toEqual([]);
  });

  test("an API is refused from the release that removed it, whichever stands in", async () => {
    const object = { apiVersion: "storage.k8s.io/v1beta1", kind: "CSIStorageCapacity", metadata: { name: "a" } };
    expect(await severitiesIn(object, "1.25")).toEqual([]);
    expect(await severitiesIn(object, "1.26")).toEqual(["unchecked no-schema"]);
    expect(await severitiesIn(object, "1.27")).toEqual(["error removed-api"]);
  });

  test("the table of removals agrees with what the real servers serve", async () => {
    const served = await Promise.all(
      RELEASES.map(async (release) =>
        Object.entries((await Catalogue.of(release, [])).builtInKinds).flatMap(([kind, { versions }]) =>
          Object.keys(versions).map((apiVersion) => `${apiVersion} ${kind}`),
        ),
      ),
    );
    for (const api of new Set(served.flat())) {
      const since = served.findIndex((apis) => apis.includes(api));
      const { minor = Infinity } = removalOf(...api.split(" ")) ?? {};
      const expected = RELEASES.filter((release, index) => index >= since && Number(release.slice(2)) < minor);
      expect(
        RELEASES.filter((_, index) => served[index].includes(api)),
        api,
      ).toEqual(expected);
    }
  });

  test("what an older server stores unread is a warning of what fails next", async () => {
    const object = changed("StatefulSet/db", { "spec/template/spec/volumes": [] });
    expect(await severitiesIn(object, "1.34")).toEqual(["error missing-volume"]);
    expect(await findingsIn(object, "1.33")).toMatchObject([
      { severity: "warning", message: expect.stringContaining("refuses its pods") },
    ]);
  });
});

test("every rule is for a type that exists", async () => {
  const { types } = await loadRelease(NEWEST_RELEASE);
  const names = Object.keys(types).flatMap((type) => [
    type.split(".")[0],
    type
      .split(".")
      .filter((_, i) => i === 0 || i === 2)
      .join("."),
  ]);
  expect(Object.keys(RULES).filter((name) => !names.includes(name))).toEqual([]);
});

describe("custom resources", () => {
  test("without a CRD, only the metadata is checked", async () => {
    const object = changed("Widget/first", { "metadata/name": "First", "spec/size": "x" });
    expect(await severitiesIn(object, "1.34", [])).toEqual(["unchecked no-schema", "error invalid-name"]);
  });

  test("a kind may share its name with a built-in one", async () => {
    const object = { apiVersion: "serving.knative.dev/v1", kind: "Service", metadata: { name: "web" }, spec: { a: 1 } };
    expect(await severitiesIn(object)).toEqual(["unchecked no-schema"]);
  });

  test("a CEL rule is applied from 1.25, or else said to be unchecked", async () => {
    const object = changed("Widget/first", { "spec/limit": 0, "spec/expires": "2030-01-31T12:00:00Z" });
    expect(await severitiesIn(object)).toEqual(["error crd-rule", "unchecked cel-rules"]);
    expect(await severitiesIn(object, "1.24")).toEqual([]);
  });

  test.each([
    `${"[1,2,3,4,5,6,7,8,9].all(x, ".repeat(12)}true${")".repeat(12)}`,
    `['aaaaaaaa']${".map(x, x + x)".repeat(60)}.size() > 0`,
  ])("a CEL rule that runs away is stopped (%#)", async (rule) => {
    const crd = SAMPLE_CRD.replace("self > 0", JSON.stringify(rule));
    const object = changed("Widget/first", { "spec/limit": 1 });
    expect(await severitiesIn(object, "1.34", [crd])).toEqual(["unchecked too-costly"]);
  });

  test.each([
    ["JSON", JSON.stringify(parse(SAMPLE_CRD))],
    ["CRLF and a mark", `\ufeff${SAMPLE_CRD.replaceAll("\n", "\r\n")}`],
    [
      "sorted keys, after another document",
      `kind: Other\n---\n${stringify(parse(SAMPLE_CRD), { sortMapEntries: true })}`,
    ],
    ["a list, as kubectl prints it", stringify({ apiVersion: "v1", kind: "List", items: [parse(SAMPLE_CRD)] })],
  ])("a CRD is read as %s", async (_, crd) => {
    expect(await severitiesIn(changed("Widget/first", { "spec/size": 11 }), "1.34", [crd])).toEqual([
      "error invalid-value",
    ]);
  });

  test("a pattern that would stall a backtracking engine is answered", async () => {
    const crd = SAMPLE_CRD.replace(/pattern: .*maxLength: 8/, 'pattern: "^(a+)+$"');
    const object = changed("Widget/first", { "spec/code": `${"a".repeat(5000)}b` });
    expect(await severitiesIn(object, "1.34", [crd])).toEqual(["error invalid-value"]);
  });

  test("a schema that demands too much work leaves the resource unchecked", async () => {
    const crd = SAMPLE_CRD.replace(/pattern: .*maxLength: 8/, 'pattern: "(a{1,30}){1,30}b"');
    const object = changed("Widget/first", { "spec/code": `${"a".repeat(50_000)}b` });
    expect(await severitiesIn(object, "1.34", [crd])).toEqual(["unchecked too-costly"]);
  });
});

test("sizes are refused just past their limits", async () => {
  const sized = (path, length) => severitiesIn(changed("ConfigMap/settings", { [path]: "a".repeat(length) }));
  expect(await sized("metadata/annotations/a", 256 * 1024 - 1)).toEqual([]);
  expect(await sized("metadata/annotations/a", 256 * 1024)).toEqual(["error too-large"]);
  expect(await sized("data/web.conf", 1024 * 1024 - 2)).toEqual([]);
  expect(await sized("data/web.conf", 1024 * 1024 - 1)).toEqual(["error too-large"]);
});

test("a repeated key is a warning if something is lost", async () => {
  const map = (data) => `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\n${data}`;
  expect(await findingsIn(map("data:\n  a: x\ndata:\n  a: y1\n"))).toMatchObject([
    { severity: "warning", path: "data" },
  ]);
  expect(await severitiesIn(map("data:\n  a: x\n  a: x\n"))).toEqual(["advice duplicate-key"]);
  expect(await severitiesIn(map("data:\n  a: |\n    b: 1\n    b: 2\n"))).toEqual([]);
});

test("resources clash by group, kind, name and the namespace that they land in", async () => {
  const catalogue = await Catalogue.ofNewestRelease([]);
  const clashes = (...heads) => {
    const documents = heads.map((head, index) => {
      const file = `templates/${index}.yaml`;
      return {
        source: file,
        file,
        text: "",
        role: "resource",
        apiVersion: "v1",
        kind: "Service",
        name: "a",
        namespace: "",
        ...head,
      };
    });
    return checkRelease(resourcesIn(manifestsOf(documents)), "shop", catalogue).map(({ message }) => message);
  };
  expect(clashes({}, { namespace: "shop" })).toEqual([
    "The release has another Service of this name, from templates/0.yaml.",
  ]);
  expect(clashes({}, { namespace: "other" }, { role: "hook" }, { apiVersion: "serving.knative.dev/v1" })).toEqual([]);
  expect(clashes({ kind: "Namespace" }, { kind: "Namespace", namespace: "other" })).toHaveLength(1);
});

test("whatever stands in any field, each finding names a place of its own and reads as a sentence", async () => {
  const catalogue = await Catalogue.ofNewestRelease([SAMPLE_CRD]);
  const value = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constantFrom("constructor", "__proto__", { toString: 1 }));
  fc.assert(
    fc.property(fc.constantFrom(...SAMPLES.values()), fc.nat(), value, (sample, index, junk) => {
      const fields = fieldsIn(sample);
      const findings = checkResource(
        resourceOf(withField(sample, fields[index % fields.length].path, junk)),
        catalogue,
      );
      const errors = findings.filter(({ severity }) => severity === "error");
      expect(new Set(errors.map(({ path }) => JSON.stringify(path))).size).toBe(errors.length);
      for (const { message } of findings) expect(message).toMatch(/^(?!.*(?:undefined|NaN|\[object)).*[.?]$/s);
    }),
    { seed: 1, numRuns: 400 },
  );
});
