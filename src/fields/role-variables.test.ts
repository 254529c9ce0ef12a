import { expect, test } from "vitest";
import { Renderer } from "../engine/index.ts";
import { copiedUp } from "./copy-up.ts";
import { editValues } from "./edit.ts";
import { assign } from "./merge.ts";
import { readValuesFile } from "./read.ts";

const DEFAULTS = `app:
  port: 80
  ratio: 1.0
  id: 12345678901234567891
  alert: !unsafe "{{ $labels.pod }}"
  mode: 0644
  answers: [y, "no", 1e3, yes]
  url: "http://web:{{ app.port }}"
`;

test("an edit to one key leaves the meaning of the rest of its variable", async () => {
  const files = Object.entries({ "defaults/main.yml": DEFAULTS, "templates/t.j2": "{{ app }}" });
  const role = new Renderer(new Map(files.map(([file, text]) => [file, new TextEncoder().encode(text)])));
  const render = async (...values) => (await role.render({ values, showOnly: ["templates/t.j2"] })).manifest;
  const wanted = assign(readValuesFile(DEFAULTS, "ansible").value, new Map(), ["app", "port"], 81, "top-level");
  expect(await render(editValues("", wanted, "ansible"))).toBe(
    (await render()).replace("80", "81").replace(":80", ":81"),
  );
});

test("a variable that is copied up keeps its comments, its dates and its numbers as keys", () => {
  const below = "a: 1\nproxy:\n  # Public\n  ports:\n    9000: web\n  since: 2020-01-01\n  size: 1\n\n# Next\nb: 2\n";
  const own = "c: 3";
  const read = (text) => readValuesFile(text, "ansible").value;
  const wanted = assign(read(below), read(own), ["proxy", "size"], 2, "top-level");
  expect(editValues(copiedUp(own, ["proxy"], ["a: 0\n", below]), wanted, "ansible")).toBe(
    "c: 3\nproxy:\n  # Public\n  ports:\n    9000: web\n  since: 2020-01-01\n  size: 2\n",
  );
});

const VARIABLES = [
  "base: &base\n  ports: {9000: web}\n  since: 2020-01-01\n  size: 1\napp: *base\n",
  "ports: &ports\n  9000: web\n  1.5: 2020-01-01 10:00:00\napp:\n  size: 1\n  ports: *ports\n",
  "base: &base {80: a, size: 1}\napp:\n  <<: *base\n  raw: !unsafe '{{ x }}'\n  text: |\n    a\n    b\n",
  "app: &app\n  size: 1\n  days: &days [2020-01-01]\n  again: *days\nother: *app\n",
  "base: &base\n  app: {size: 1, 80: 2020-01-01}\n<<: *base\n",
  "  app:\n    size: 1\n    80: 2020-01-01\n    text: |\n      a\n",
  "{app: {size: 1, 80: 2020-01-01}}",
  "app:\r\n  size: 1\r\n  80: |+\r\n    a\r\n\r\nb: 1\r\n",
];
const OWN_FILES = ["", "c: 3", "{c: 3}\n", "---\n  c: &app 3\n...\n", "# Mine\r\nc: |\r\n  x\r\n", "c: |\n  x"];

test.each(VARIABLES)("an edit changes only its own leaf of %j, in any file", async (variables) => {
  const read = (text) => readValuesFile(text, "ansible").value;
  const texts = { "defaults/main.yml": variables, "templates/t.j2": "{{ app }} {{ other | d }} {{ [c | d] }}" };
  const role = new Renderer(new Map(Object.entries(texts).map(([file, text]) => [file, Buffer.from(text)])));
  const render = async (own) => (await role.render({ values: [own], showOnly: ["templates/t.j2"] })).manifest;
  for (const own of [...OWN_FILES, variables]) {
    const wanted = assign(read(variables), read(own), ["app", "size"], 2, "top-level");
    const edited = editValues(copiedUp(own, ["app"], [variables]), wanted, "ansible");
    expect(await render(edited), edited).toBe((await render(own)).replace("'size': 1", "'size': 2"));
  }
});
