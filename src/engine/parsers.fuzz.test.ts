import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { packTar } from "modern-tar";
import { expect, test } from "vitest";
import { Failure } from "../core/diagnostic.ts";
import { fuzz, mangled, mangledData } from "../core/fuzzing.ts";
import { demo, FIXED } from "./conformance/demo.ts";
import { readSchemaCases, splitCase } from "./conformance/schemas.ts";
import { readSnippets } from "./conformance/snippets.ts";
import { unpackArchive } from "./helm/chart/archive.ts";

const RUNS = 200;

/** What JavaScript says of a fault of ours, which a function that swallows errors would pass on as the chart's. */
const OUR_FAULT =
  /call stack|Cannot read prop|is not iterable|is not a function\b|Invalid (array|string|count|code|reg)/;

const templatesIn = (file) => readSnippets(file).map(({ template }) => template);

/** The strings that the snippets hand to their functions. */
const literalsIn = (file) =>
  templatesIn(file)
    .flatMap((template) => [...template.matchAll(/`([^`]+)`|"((?:[^"\\]|\\.)+)"/g)])
    .map(([, raw, quoted]) => raw ?? quoted.replaceAll("\\n", "\n").replace(/\\(["\\])/g, "$1"))
    .filter((text) => !text.startsWith("%"));

const withHelm = <Input>(inputs: fc.Arbitrary<Input>) => fc.tuple(inputs, fc.constantFrom(3, 4));

async function expectAnswer(files, options) {
  const { manifest, diagnostics } = await demo(files).render({ ...FIXED, ...options });
  const errors = diagnostics.filter(({ severity }) => severity === "error");
  expect(errors.length > 0).toBe(manifest === undefined);
  expect([manifest, ...errors.map(({ message }) => message)].join().match(OUR_FAULT)?.[0]).toBeUndefined();
}

test("Go templates", () =>
  fuzz(withHelm(mangled(["syntax.txt", "fmt.txt"].flatMap(templatesIn))), RUNS, ([template, helmVersion]) =>
    expectAnswer({ "templates/a.yaml": template }, { helmVersion }),
  ));

test.each([
  ["YAML", "yaml-read.txt", "list (fromYaml $text) (fromYamlArray $text) | toYaml"],
  ["JSON", "json.txt", "list (fromJson $text) (fromJsonArray $text) | toJson"],
  ["TOML", "toml.txt", "fromToml $text | toToml"],
  ["regexes", "sprig-regex.txt", `list (mustRegexFindAll $text "a b\\né1" -1) (regexReplaceAll $text "aab" $text)`],
  ["versions", "sprig-semver.txt", "semver $text"],
  ["version constraints", "sprig-semver.txt", `semverCompare $text "1.2.3-rc.1"`],
])("%s", (_, file, call) => {
  const template = `{{ $text := .Files.Get "text" }}result: {{ ${call} | toString | trunc 300 | toJson }}`;
  return fuzz(withHelm(mangled(literalsIn(file))), RUNS, ([text, helmVersion]) =>
    expectAnswer({ text, "templates/a.yaml": template }, { helmVersion }),
  );
});

test("YAML as a values file, as Chart.yaml and as output", () =>
  fuzz(withHelm(mangled(literalsIn("yaml-read.txt"))), RUNS, async ([text, helmVersion]) => {
    await expectAnswer({ "templates/a.yaml": "a: {{ toJson .Values | len }}" }, { helmVersion, values: [text] });
    await expectAnswer({ "Chart.yaml": `name: demo\nversion: 1.0.0\n${text}` }, { helmVersion });
    await expectAnswer({ text, "templates/a.yaml": `{{ .Files.Get "text" }}` }, { helmVersion });
  }));

test("--set and its kin", () => {
  const texts = mangled(["a.b[0].c=1,d={x,y}", String.raw`a\.b=c\,d,e[2][1]=null`, `a={"b":[1,2]},c[1]="x"`]);
  const assignment = fc.record({ kind: fc.constantFrom("set", "set-string", "set-json", "set-literal"), text: texts });
  return fuzz(withHelm(assignment), RUNS, ([given, helmVersion]) =>
    expectAnswer({ "templates/a.yaml": "a: {{ toJson .Values | len }}" }, { helmVersion, assignments: [given] }),
  );
});

test("JSON Schema", () => {
  const cases = readSchemaCases().filter(({ verdicts }) => verdicts[4] !== "refused");
  const schemas = cases.map(({ text }) => splitCase(text).schema);
  const objects = schemas.filter((schema) => schema.startsWith(`{"`)).map((schema) => JSON.parse(schema));
  const inputs = fc.tuple(
    fc.oneof(mangled(schemas), mangledData(objects).map(JSON.stringify)),
    fc.constantFrom(...cases.map(({ text }) => splitCase(text).values)),
  );
  return fuzz(withHelm(inputs), RUNS, ([[schema, values], helmVersion]) =>
    expectAnswer({ "values.schema.json": schema }, { helmVersion, values: [values] }),
  );
});

test("archives", async () => {
  const entries = ["Chart.yaml", `templates/${"long/".repeat(60)}a.yaml`].map((path) => ({
    header: { name: `demo/${path}`, size: 4, mtime: FIXED.now },
    body: "a: 1",
  }));
  const tar = Buffer.from(await packTar(entries));
  /** Or the reader would stop at the first checksum. */
  const signed = (bytes) => {
    for (let at = 0; at + 512 <= bytes.length; at += 512) {
      if (bytes.toString("latin1", at + 257, at + 262) !== "ustar") continue;
      const header = bytes.subarray(at, at + 512).fill(" ", 148, 156);
      header.write(
        `${header
          .reduce((sum, byte) => sum + byte)
          .toString(8)
          .padStart(6, "0")}\0`,
        148,
      );
    }
    return bytes;
  };
  const mangledBytes = (bytes) => mangled([bytes.toString("latin1")]).map((text) => Buffer.from(text, "latin1"));
  const overwritten = fc
    .tuple(fc.nat(5), fc.integer({ min: 100, max: 160 }), mangled(["0777", "x", "L", "9 size=1\n"]))
    .map(([block, at, text]) => {
      const copy = Buffer.from(tar);
      copy.write(text.slice(0, 20), block * 512 + (at > 156 ? 0 : at), "latin1");
      return copy;
    });
  const archives = fc.oneof(
    mangledBytes(gzipSync(tar)),
    fc.oneof(mangledBytes(tar), overwritten).map((bytes) => gzipSync(signed(bytes))),
  );
  await fuzz(archives, RUNS, (bytes) => {
    try {
      for (const path of unpackArchive(bytes, "demo.tgz").keys()) expect(path).not.toMatch(/^\/|(^|\/)\.\.(\/|$)/);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
    }
  });
});
