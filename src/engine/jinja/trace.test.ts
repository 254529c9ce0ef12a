import { expect, test } from "vitest";
import { withBudget } from "../../core/budget.ts";
import { builtin } from "./builtin.ts";
import { fileOf, testHost } from "./testing.ts";
import { traceFile } from "./trace.ts";

const VARIABLES = {
  names: ["r/etcd", "{{ registry }}/tiller", "r/dns"],
  registry: "r",
  flags: { a: true, b: true },
  users: [
    { name: "x", uid: 1 },
    { name: "y", uid: 1 },
  ],
  one: 1,
  uno: 1,
};

const trace = (text, host = testHost(VARIABLES)) => withBudget(() => traceFile(host, fileOf(text)));
const dotted = (paths) => paths.map((path) => path.join(".")).join(" ");
const pathsByLine = (...args) =>
  trace(...args)
    .lines.filter(Boolean)
    .map(({ paths }) => dotted(paths));

test.each([
  ["image: {{ names | select('gt', 'r/e') | list | last }}", ["names.1 registry"]],
  ["{{ names | reject('gt', 'r/e') | join(',') }}", ["names.2"]],
  ["{{ names | map('upper') | first }}", ["names.0"]],
  ["{{ names[-1] }} {{ users | length }}", ["names.2 users"]],
  ["a: {{ names }}", ["names registry"]],
  ["{{ nope.x | default(one) }}!", ["one nope.x"]],
  ["{% for k, v in flags.items() %}\n{{ v }}\n{% endfor %}", ["flags.a", "flags.b"]],
  ["{% for uid in users | map(attribute='uid') %}\n{{ uid }}\n{% endfor %}", ["users.0.uid", "users.1.uid"]],
  [
    "{% for u in users | sort(attribute='name', reverse=true) %}\n{{ u.uid }}\n{% endfor %}",
    ["users.1.uid", "users.0.uid"],
  ],
  ["{% macro m(a, b) %}\n{{ b }}\n{{ a }}{% endmacro %}{{ m(one, uno) | indent(2) }}", ["uno", "one"]],
  ["{% set l = [] %}{% set _ = l.append(one) %}{% set _ = l.append(uno) %}{{ l[1] }}.", ["uno"]],
  ["{% set ns = namespace() %}{% set ns.a = flags.get('b') %}{{ ns.a }}.", ["flags.b"]],
  ["{% set t | trim %}\n{{ one }}\n{{ uno }}\n{% endset %}{{ t }}", ["one", "uno"]],
])("%j leads to its values", (template, expected) => {
  expect(pathsByLine(template)).toEqual(expected);
});

test("each line of YAML leads to its own entry", () => {
  const toYaml = builtin("value", () => "- name: x\n  uid: 1\n- name: y\n  uid: 1\n");
  const host = { ...testHost(VARIABLES), filter: (name) => (name === "to_yaml" ? toYaml : undefined) };
  expect(pathsByLine("{{ users | to_yaml | indent(2) }}", host)).toEqual([
    "users.0.name",
    "users.0.uid",
    "users.1.name",
    "users.1.uid",
  ]);
});

test("a line has its template line, calls, conditions and choices", () => {
  const part = "{% macro tag() %}v{{ one }}{% endmacro %}\nfirst\nsecond: {{ tag() }}{{ 'a' if flags.b else 'b' }}\n";
  const { lines } = trace(
    "top\n{% if not flags.a %}\n{% elif uno %}\n{% include 'part' %}\n{% endif %}",
    testHost(VARIABLES, { part }),
  );
  expect(lines[2]).toMatchObject({
    location: { file: "part", line: 3 },
    callChain: [{ name: "part", location: { file: "main.j2", line: 4 } }],
    conditions: [
      { text: "elif uno", holds: true, paths: [["uno"]], location: { line: 3 } },
      { text: "if not flags.a", holds: false, paths: [["flags", "a"]] },
    ],
    paths: [["one"]],
    helpers: [{ name: "tag", location: { file: "part", line: 1 } }],
    choices: [{ text: "if flags.b", holds: true }],
  });
});
