import { expect, test } from "vitest";
import { formatDiagnostics } from "./report.ts";

const format = (details) => formatDiagnostics([{ severity: "error", code: "template", message: "bad", ...details }]);
const call = (name, line) => ({ name, location: { file: "templates/_h.tpl", line } });

test("shows the place, the excerpt, the calls, the value and the output", () => {
  expect(
    format({
      location: { file: "templates/a.yaml", line: 10, column: 5 },
      excerpt: { firstLine: 9, lines: ["a:", "\tb: {{ x }}"], line: 10, column: 5 },
      callChain: [call("name", 3)],
      valuePath: ["labels", "a.b", 0],
      output: { firstLine: 1, lines: ["a: ["], line: 1 },
    }).split("\n"),
  ).toEqual([
    "Error: templates/a.yaml:10:5: bad",
    "     9 | a:",
    "  > 10 | \tb: {{ x }}",
    "       | \t   ^",
    '  in "name", called at templates/_h.tpl:3',
    "  value: labels.a\\.b[0]",
    "  rendered as:",
    "  > 1 | a: [",
  ]);
});

test("folds calls that repeat, and keeps every place", () => {
  const cycle = Array.from({ length: 2001 }, () => [call("a", 1), call("b", 2)]).flat();
  expect(format({ callChain: [...cycle, call("a", 9)] }).split("\n")).toEqual([
    "Error: bad",
    '  in "a", called at templates/_h.tpl:1',
    '  in "b", called at templates/_h.tpl:2',
    "  … those 2 calls 2,000 more times",
    '  in "a", called at templates/_h.tpl:9',
  ]);
});

test("a chart's text cannot steer the terminal or pose as a diagnostic", () => {
  expect(format({ message: "\x1b[2J\x9b\rx\u202e\nError: y", location: { file: "a\nb" } })).toBe(
    "Error: a\\u000ab: \\u001b[2J\\u009b\\u000dx\\u202e\n  Error: y",
  );
});
