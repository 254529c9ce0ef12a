import { expect, test } from "vitest";
import { parseTemplateArguments } from "./template-arguments.ts";

const parse = (...args) => parseTemplateArguments(args, (path) => Buffer.from(`from: ${path}`));
const optionsOf = (...args) => parse("chart", ...args).options;

test("the name is optional, and flags may stand anywhere", () => {
  expect(parse("chart")).toMatchObject({ path: "chart", options: { releaseName: undefined, helmVersion: 4 } });
  expect(parse("--no-hooks", "web", "-n", "prod", "chart", "--helm-version=3")).toMatchObject({
    path: "chart",
    options: { releaseName: "web", namespace: "prod", noHooks: true, helmVersion: 3 },
  });
  expect(parse("--", "-chart").path).toBe("-chart");
});

test.each([
  [
    ["-f", "a,b", "--values", "c"],
    ["a", "b", "c"],
  ],
  [
    ["-fa", "-f=b", "--values=c"],
    ["a", "b", "c"],
  ],
  [
    ["-f", '"a,b","c""d"'],
    ["a,b", 'c"d'],
  ],
  [["-f", "-"], ["-"]],
  [["-f", ""], []],
])("%j names the files %j", (args, names) => {
  expect(optionsOf(...args).values).toEqual(names.map((name) => ({ name, text: `from: ${name}` })));
});

test("commas part API versions, but not templates or settings", () => {
  expect(optionsOf("-a", "a/v1,b/v1", "-s", "x,y", "--set", "a=1,b=2")).toMatchObject({
    apiVersions: ["a/v1", "b/v1"],
    showOnly: ["x,y"],
    assignments: [{ kind: "set", text: "a=1,b=2" }],
  });
});

test("the last use of a flag wins", () => {
  expect(optionsOf("--include-crds", "--include-crds=false", "--is-upgrade=1", "-n", "a", "-n", "b")).toMatchObject({
    includeCrds: false,
    isUpgrade: true,
    namespace: "b",
  });
});

test("a value may look like a flag", () => {
  expect(optionsOf("--set-literal", "--a=b").assignments).toEqual([{ kind: "set-literal", text: "--a=b" }]);
});

test.each([
  [[], "name a chart"],
  [["a", "b", "c"], "got 3 arguments: a b c"],
  [["c", "--post-renderer", "x"], "the flag --post-renderer is not supported"],
  [["c", "-g"], "the flag -g is not supported"],
  [["c", "--constructor"], "the flag --constructor is not supported"],
  [["c", "--set"], "--set needs a value"],
  [["c", "--no-hooks=maybe"], "--no-hooks takes true or false"],
  [["c", "--helm-version", "2"], "takes 3 or 4"],
  [["c", "-f", 'a"b'], "stray double quote"],
  [["c", "-s", "a", "--output-dir", "o"], "--show-only cannot be used with --output-dir"],
])("%j is refused", (args, message) => {
  expect(() => parse(...args)).toThrow(message);
});
