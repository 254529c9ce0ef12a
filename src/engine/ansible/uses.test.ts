import { expect, test } from "vitest";
import { fileOf, testHost } from "../jinja/testing.ts";
import { listUses } from "./uses.ts";

const FILES = { macros: "{% macro port(p) %}{{ p.number }}{{ port(p) }}{% endmacro %}", part: "{{ item.name }}" };

const load = (name) => testHost({}, FILES).template(name);

const flatten = (use, path) => {
  const flags = Object.keys(use).filter((key) => use[key] === true || (key === "prints" && use.prints.length > 0));
  const notes = [...flags, ...use.comparedWith];
  const own = notes.length > 0 || use.children.size === 0 ? [[path.join("."), ...notes].join(" ")] : [];
  return [...own, ...[...use.children].flatMap(([key, child]) => flatten(child, [...path, key ?? "*"]))];
};

test.each([
  ["{% if a.b %}{{ c['d'][e] | default(1) }}{% endif %}", ["a.b isTested", "e", "c.d.* prints"]],
  ["{% for x in l | sort %}{{ x.name }}{{ loop.index }}{% endfor %}", ["l isLooped", "l.*.name prints"]],
  ["{% for k, v in m.items() %}{{ k }}{{ v.a }}{% endfor %}", ["m isLooped isKeyed", "m.*.a prints"]],
  ["{% for e in m | dict2items %}{{ e.key }}{{ e.value.a }}{% endfor %}", ["m isLooped isKeyed", "m.*.a prints"]],
  ["{% set x = a.b %}{% with y = x.c %}{{ y.d }}{% endwith %}", ["a.b.c.d prints"]],
  [
    "{% if c %}{% set x = a %}{% else %}{% set x = b %}{% endif %}{{ x.k }}",
    ["c isTested", "a.k prints", "b.k prints"],
  ],
  ["{{ l | selectattr('on') | map(attribute='a.b') | first }}", ["l isLooped", "l.*.on", "l.*.a.b prints"]],
  ["{% if mode in ['a', 'b'] and x is defined %}{% endif %}", ["mode isTested a b", "x isTested"]],
  ["{% import 'macros' as m %}{{ m.port(web) }}", ["web.number prints"]],
  ["{% for item in l %}{% include 'part' %}{% endfor %}", ["l isLooped", "l.*.name prints"]],
  ["{{ range(n) }}{{ s.split(',') }}{{ d.get('k') }}", ["n", "s", "d isKeyed", "d.k prints"]],
])("%s", (template, expected) => {
  expect(flatten(listUses([fileOf(template), fileOf("{{ broken")], load), [])).toEqual(expected);
});
