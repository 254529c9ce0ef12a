import { describe, expect, test } from "vitest";
import { Dice } from "../../../scripts/fuzz/dice.ts";
import { Renderer } from "../index.ts";

const bytes = (text) => new TextEncoder().encode(text);
const roleOf = (texts) => new Renderer(new Map(Object.entries(texts).map(([file, text]) => [file, bytes(text)])));
const FIXED = { seed: new Uint8Array(32), now: new Date(0) };
const ONLY = { showOnly: ["templates/t.j2"] };
const render = (template, files = {}, values = []) =>
  roleOf({ "templates/t.j2": template, ...files }).render({ ...ONLY, values });
const configMap = (name, data) => `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${name}\ndata:\n${data}\n`;
const demandsIn = ({ diagnostics }) => diagnostics.map(({ code, valuePath }) => `${code} ${valuePath?.join(".")}`);

describe("variables", () => {
  // Each file sets its own variable and those of the stronger ones. The outputs are ansible-playbook's.
  const RANKS = [
    "defaults/main.yml",
    "group_vars/all/site.yml",
    "group_vars/eu.json",
    "group_vars/prod/a.yml",
    "host_vars/n1.example.com",
    "vars/main.yml",
  ];
  const RANKED = Object.fromEntries(
    RANKS.map((file, rank) => [
      file,
      JSON.stringify(Object.fromEntries(RANKS.map((_, at) => [`v${at}`, { [rank]: 1 }]).slice(rank))),
    ]),
  );
  const WINNERS = "{% for at in range(6) %}{{ lookup('vars', 'v' ~ at) | join }}{% endfor %}";

  test.each([
    ["", "011115"],
    ["group_names: [eu, prod]", "012335"],
    ["{group_names: [eu, prod], inventory_hostname: n1.example.com}", "012345"],
    ["{groups: {prod: [n2], eu: [n1, n2]}, inventory_hostname: n1}", "012225"],
    ["{group_names: [prod], v3: {x: 1}, v5: {y: 1}}", "011x3y"],
  ])("stack in Ansible's order for %j, and a higher file replaces one whole", async (own, winners) => {
    expect((await render(WINNERS, RANKED, [own])).manifest).toBe(winners);
  });

  test("the defaults that a form shows are those of the chosen host", async () => {
    const role = roleOf({ "templates/t.j2": "", ...RANKED });
    const { startingPoints } = await role.describe();
    const { defaults } = await role.describe(startingPoints.slice(1).map(({ text }) => text));
    expect(defaults.map(({ file }) => file).reverse()).toEqual(RANKS.toSpliced(2, 1));
  });

  test("all that are undefined are asked for at once, each by its whole path", async () => {
    const role = roleOf({
      "defaults/main.yml": 'app: {name: web}\nurl: "https://{{ domain }}"',
      "templates/a.j2":
        "{{ app.port }} {{ url }} {% for host in groups['etcd'] %}{% endfor %} {{ spare | default(1) }}",
      "templates/b.j2": "{{ app.port }}{% if debug %}{% endif %}",
    });
    expect(demandsIn(await role.render()).sort()).toEqual([
      "demand app.port",
      "demand debug",
      "demand domain",
      "demand groups.etcd",
    ]);
  });

  test.each(["!vault |", "|"])("one that is encrypted (%s) is asked for where it is used", async (tag) => {
    const files = {
      "defaults/main.yml": `db:\n  user: app\n  password: ${tag}\n    $ANSIBLE_VAULT;1.1;AES256\n    6162\n`,
    };
    expect((await render("{{ db.user }}", files)).manifest).toBe("app");
    expect(demandsIn(await render("{{ db.password | default('x') }}", files))).toEqual(["demand db.password"]);
    expect((await render("{{ db.password }}", files, ["db: {password: own}"])).manifest).toBe("own");
  });

  test("an encrypted file is named", async () => {
    const { diagnostics } = await render("x", { "vars/main.yml": "$ANSIBLE_VAULT;1.1;AES256\n6162\n" });
    expect(diagnostics).toMatchObject([{ severity: "warning", location: { file: "vars/main.yml" } }]);
  });

  test("a broken file is named with its line", async () => {
    const { diagnostics } = await render("x", {}, [{ name: "prod.yml", text: "a: 1\nb: c: d\n" }]);
    expect(diagnostics).toMatchObject([{ code: "values", location: { file: "prod.yml", layer: 0, line: 2 } }]);
  });

  test("a near miss is an unused key, and another role's variable is not", async () => {
    const role = roleOf({ "templates/t.j2": "{{ replica_count | default(1) }}" });
    const unused = await role.unusedKeys(await role.render({ values: ["replica_cuont: 2\ndns_domain: a"] }));
    expect(unused).toMatchObject([{ path: ["replica_cuont"], fix: { path: ["replica_count"] } }]);
  });
});

describe("what needs the outside", () => {
  test("a lookup in a variable asks for that variable", async () => {
    const files = { "defaults/main.yml": `home: "{{ lookup('env', 'HOME') | default('/', true) }}"` };
    const result = await render("{{ home }}", files);
    expect(demandsIn(result)).toEqual(["demand home"]);
    expect(result.diagnostics[0].message).toContain("'env'");
    expect((await render("{{ home }}", files, ["home: /srv"])).manifest).toBe("/srv");
  });

  test("a call in a template asks for its result", async () => {
    const template = "{{ '10.0.0.0/8' | ansible.utils.ipaddr('netmask') }}";
    const key = "ansible.utils.ipaddr 10.0.0.0/8 netmask";
    expect(demandsIn(await render(template))).toEqual([`demand chartroom_answers.${key}`]);
    expect((await render(template, {}, [`chartroom_answers: {${key}: 255.0.0.0}`])).manifest).toBe("255.0.0.0");
  });

  test.each(["/files/a.txt", "../../../files/a.txt", "b.txt"])("the file %s is not in the role", async (path) => {
    const files = { "files/a.txt": "text\n" };
    expect((await render("{{ lookup('file', 'a.txt') }}", files)).manifest).toBe("text");
    expect((await render(`{{ lookup('file', '${path}') }}`, files)).diagnostics[0].message).toContain("has no file");
  });
});

test("output that is no manifest is text, and a skipped template does not run", async () => {
  const role = roleOf({
    "templates/a.j2": `---\n${configMap("a", "  k: v")}---\n# nothing\n---\n${configMap("b", "  k: v")}`,
    "templates/app.conf.j2": "port {{ 80 }}\n",
    "templates/broken.j2": "{{ nothing }}",
  });
  const { documents, notes } = await role.render({ skippedTemplates: ["templates/broken.j2"] });
  expect(documents.map(({ name }) => name)).toEqual(["a", "b"]);
  expect(notes).toBe("# Source: templates/app.conf.j2\nport 80\n");
});

test("a line leads to the list item that it came from, through a variable", async () => {
  const role = roleOf({
    "defaults/main.yml": `images:\n  - a/web\n  - a/db\nimage: "{{ images | select('search', 'db') | list | last }}"\n`,
    "templates/t.j2": `{# note #}\n---\n${configMap("a", "  image: {{ image }}")}`,
  });
  const result = await role.render();
  const explanation = await role.explain(result);
  const { location, values } = explanation.line(result.documents[0], 6);
  expect(location).toMatchObject({ file: "templates/t.j2", line: 8 });
  expect(values.map(({ path, location }) => [path, location.line])).toEqual([
    [["image"], 4],
    [["images", 1], 3],
  ]);
  expect(explanation.reach(["images"])[0].ranges).toEqual([
    { first: 6, last: 6, field: ["data", "image"], as: "value" },
  ]);
});

test("a variable's destination is the field that it fills", async () => {
  const role = roleOf({
    "templates/t.j2": configMap("{{ name }}", "{% for each in list %}\n  k: a-{{ each.id }}\n{% endfor %}"),
  });
  const { children } = (await role.destinations()).values;
  expect(children.get("name").destinations).toMatchObject([{ field: ["metadata", "name"], as: "value" }]);
  const id = children.get("list").children.get(null).children.get("id");
  expect(id.destinations).toMatchObject([{ field: ["data", "k"], as: "part", resource: { kind: "ConfigMap" } }]);
});

test.each([
  [
    "a long chain of variables",
    "{{ v5000 }}",
    Array.from({ length: 5000 }, (_, at) => `v${at + 1}: "{{ v${at} | d(1) }}"\n`).join(""),
  ],
  ["a template that looks itself up", "{{ lookup('template', 't.j2') }}", ""],
  [
    "variables that double",
    "{{ v40 }}",
    Array.from({ length: 40 }, (_, at) => `v${at + 1}: "{{ v${at} }}{{ v${at} }}"\n`).join("") + "v0: x",
  ],
  [
    "aliases that double",
    "{{ v40 }}",
    "v0: &v0 x\n" + Array.from({ length: 40 }, (_, at) => `v${at + 1}: &v${at + 1} [*v${at}, *v${at}]\n`).join(""),
  ],
])("%s ends at a limit", { timeout: 60_000 }, async (_, template, defaults) => {
  const { manifest, diagnostics } = await render(template, { "defaults/main.yml": defaults });
  expect(manifest).toBeUndefined();
  expect(diagnostics[0].message).toMatch(/limit|alias/);
});

test.each([1, 2, 3])("any edits end in the bytes of a first render (seed %i)", async (seed) => {
  const dice = new Dice(seed);
  const names = ["a", "b", "c", "d"];
  const name = () => dice.pick(names);
  const value = () =>
    dice.pick([
      "1",
      "1.0",
      "'1'",
      "yes",
      "~",
      "[1, 2]",
      "{k: 1}",
      "{k: 2}",
      `"{{ ${name()} }}"`,
      `{k: "{{ ${name()} }}"}`,
      `!unsafe "{{ a }}"`,
    ]);
  const variables = () =>
    names
      .filter(() => dice.pick([true, false]))
      .map((each) => `${each}: ${value()}\n`)
      .join("");
  const print = () =>
    dice.pick([
      `${name()} | default(0)`,
      `${name()}.k | default(0)`,
      `lookup('vars', '${name()}', default=0)`,
      "lookup('template', '_p.j2', errors='ignore')",
      "vars | length",
      "99 | random",
    ]);
  const makers = {
    "defaults/main.yml": variables,
    "templates/_p.j2": () => `{{ ${name()} | default('p') }}`,
    "templates/x.j2": () => configMap("x", `  k: {{ (${print()}) | to_json }}`),
    "templates/y.j2": () => configMap("y", `  k: {{ (${print()}) | to_json }}`),
  };
  const files = Object.fromEntries(Object.entries(makers).map(([file, make]) => [file, make()]));
  const role = roleOf(files);
  for (let step = 0; step < 150; step++) {
    const file = dice.pick([...Object.keys(makers), "", "", "", ""]);
    if (file) role.update(new Map([[file, bytes((files[file] = makers[file]()))]]));
    const options = { ...FIXED, seed: new Uint8Array(32).fill(step >> 4), values: [variables()] };
    expect(await role.render(options)).toEqual(await roleOf(files).render(options));
  }
});

test("a document that an edit does not touch stays the same object", async () => {
  const role = roleOf({
    "templates/a.j2": configMap("{{ a }}", "  k: v"),
    "templates/b.j2": configMap("{{ b }}", "  k: v"),
  });
  const [first, second] = [
    await role.render({ values: ["{a: a, b: b}"] }),
    await role.render({ values: ["{a: a, b: c}"] }),
  ];
  expect(second.documents[0]).toBe(first.documents[0]);
  expect(second.documents[1].name).toBe("c");
});

test("a variable behind a switch is held back by it, and one that no file names is unread", async () => {
  const role = roleOf({
    "defaults/main.yml": "{debug: false, level: 3}",
    "templates/t.j2": configMap("a", "{% if debug %}\n  k: v{{ level }}\n{% endif %}"),
  });
  const result = await role.render({ values: ["stray: 1"] });
  expect(await role.effect(result, ["debug"])).toEqual({ type: "effective" });
  expect(await role.effect(result, ["level"])).toMatchObject({
    type: "held-back",
    changes: [{ path: ["debug"], value: true }],
  });
  expect(await role.effect(result, ["stray"])).toEqual({ type: "unread" });
});

test("an editor can evaluate an expression, and find a variable's uses", async () => {
  const role = roleOf({ "defaults/main.yml": "port: 80", "templates/t.j2": "port\nport: {{ port }} {{ a.port }}" });
  const evaluate = (text) => role.withEditing((editing) => editing.evaluate(FIXED, "templates/t.j2", text));
  expect(await evaluate("port + 1")).toEqual({ text: "81" });
  expect(await evaluate("other")).toMatchObject({ diagnostic: { valuePath: ["other"] } });
  const uses = await role.withEditing((editing) => editing.uses({ kind: "value", name: "port" }));
  expect(uses).toMatchObject([{ location: { line: 2, column: 10 } }]);
});

test("an editor learns which branches did not run, in a part too", async () => {
  const part =
    "{% if n == 1 %}one{% elif n == 2 %}two{% elif n == 3 %}three{% else %}more{% endif %}{% for x in [] %}turn{% else %}none{% endfor %}";
  const role = roleOf({
    "templates/_p.j2": part,
    "templates/t.j2": "{% for n in [1, 3] %}{% include '_p.j2' %}{% endfor %}",
  });
  const stretches = await role.withEditing((editing) => editing.untaken(FIXED, "templates/_p.j2"));
  expect(stretches.map(({ start, end }) => part.slice(start.column - 1, end.column - 1))).toEqual([
    "two",
    "more",
    "turn",
  ]);
});

test.each([
  ["defaults/main.yml", "a: 1\nb: é", "latin1", 2],
  ["defaults/main.yml", "\ufeffa: 1", "utf16le", 1],
  ["templates/_p.j2", "a\né", "latin1", 2],
  ["templates/t.j2", "\ufeffa: {{ 1 }}", "utf16le", 1],
])("%s in another encoding is named", async (file, text, encoding, line) => {
  const role = roleOf({ "templates/t.j2": "{% include '_p.j2' %}", "templates/_p.j2": "" });
  role.update(new Map([[file, Buffer.from(text, encoding)]]));
  const { diagnostics } = await role.render();
  expect(diagnostics).toMatchObject([{ message: expect.stringContaining("UTF-8"), location: { file, line } }]);
});
