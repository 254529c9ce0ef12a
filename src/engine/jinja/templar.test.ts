import { describe, expect, test } from "vitest";
import { faultOf, render, testHost } from "./testing.ts";

describe("an error", () => {
  test("has its file, line and chain of calls", () => {
    const host = testHost({}, { part: "\n{% macro m(x) %}\n{{ x | length }}{% endmacro %}\n{{ m(1) }}" });
    expect(faultOf("a\r\nb\r\n{% include 'part' %}", host)).toMatchObject({
      code: "template",
      message: "the filter 'length' failed: object of type 'int' has no len()",
      place: {
        location: { file: "part", line: 3, column: 8 },
        callChain: [
          { name: "m", location: { file: "part", line: 4 } },
          { name: "part", location: { file: "main.j2", line: 3 } },
        ],
      },
    });
  });

  test("of syntax points at the tag that is left open", () => {
    expect(faultOf("a\n{% for x in y %}\nb\n")).toMatchObject({
      code: "template-syntax",
      place: { location: { line: 2 } },
    });
  });

  test("names the undefined key in full, and the variable that needed it", () => {
    const host = testHost({ app: { image: "{{ registry.hosts[0].name }}" }, registry: { hosts: [{}] } });
    expect(faultOf("\nimage: {{ app.image | upper }}", host)).toMatchObject({
      valuePath: ["registry", "hosts", 0, "name"],
      place: { location: { file: "vars.yml" }, callChain: [{ name: "app.image", location: { line: 2 } }] },
    });
  });

  test("names a variable that needs itself", () => {
    expect(faultOf("{{ a }}", testHost({ a: "{{ b }}", b: "x{{ a }}" })).message).toMatch(/'a' needs its own value/);
  });
});

test("a render that carries on lists every undefined value that it needs, and no other", () => {
  const template = `{{ a.b.c }} {{ d ~ e }} {{ f | replace(g, 1) }} {{ h | default(1) }} {{ i is defined }}
{% if j == 1 or k %}{% endif %}{% for x in l %}{% endfor %}{% for p in ports %}{{ p.name }}{% endfor %}{{ m.split('.') }} {{ [n] }} {{ r[s].t }}{{ ports[u].v }}{{ lazy }}end`;
  const paths = new Set();
  const host = testHost({ ports: [{}], lazy: "x{{ o }}" });
  expect(render(template, host, { onUndefined: ({ path }) => path && paths.add(path.join(".")) })).toMatch(/xend$/);
  expect(paths).toEqual(new Set("a.b.c d e f g j k l m n o r s u ports.0.name".split(" ")));
});
