import fc from "fast-check";
import { expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { unpackArchive } from "../engine/helm/chart/archive.ts";
import { packChart } from "../export/package.ts";
import { knownInSecrets } from "../kubernetes/masking.ts";
import { valuesBytes } from "../sources/values-text.ts";
import { Sender } from "../worker/jobs/sender.ts";
import { unseal } from "./envelope.ts";
import { fill, fillText, stillWithheld } from "./fill.ts";
import { chartOf, documentOf, jsonIn, SETTINGS } from "./testing.ts";

const base64 = (text) => Buffer.from(text).toString("base64");
const textsOf = (files) =>
  Object.fromEntries(Array.from(files, ([path, bytes]) => [path, Buffer.from(bytes).toString()]));

async function share(document, shape) {
  const { text } = await new Sender().withheld(document, { known: [], shape });
  return { json: jsonIn(text), received: await unseal(text, "link") };
}

/** Each writes a credential as people do. */
const WAYS = [
  (secret) => stringify({ auth: { password: secret } }),
  (secret) => stringify({ apiToken: secret }, { defaultStringType: "QUOTE_SINGLE" }),
  (secret) => stringify({ clientSecret: secret }, { defaultStringType: "BLOCK_LITERAL", defaultKeyType: "PLAIN" }),
  (secret) => `db: {user: app, password: ${JSON.stringify(secret)}}\r\n`,
  (secret) => stringify({ env: [{ name: "DB_PASSWORD", value: secret }] }),
  (secret) => `url: postgres://app:${encodeURIComponent(secret).replaceAll("'", "%27")}@db:5432/shop\n`,
  (secret) => `a: &shared ${JSON.stringify(secret)}\nadminPassword: *shared\n`,
  (secret) => stringify({ config: stringify({ smtp: { host: "mail", password: secret } }) }),
  (secret) => stringify({ config: JSON.stringify({ password: secret }) }),
  (secret) => `kind: Secret\napiVersion: v1\ndata:\n  password: ${base64(secret)}\n`,
  (secret) => `replicas: 1\n# password: ${JSON.stringify(secret)}\n`,
  (secret) => `# the password was ${secret.replace(/\W/g, "")}\n`,
  (secret) => `broken: [\npassword: ${JSON.stringify(secret)}\n`,
];

const PLACES = ["base", "prod", "objects", "pasted", "snapshot", "chart", "template", "subchart", "edit"];

async function documentWith(texts, isPasted) {
  const subchart = new Map(documentOf({ chart: chartOf({ "values.yaml": texts.subchart }) }).chart.source.files);
  const archive = await packChart({ files: subchart, packaged: true }, "demo");
  const files = { "values.yaml": texts.chart, "files/app.yaml": texts.template, "charts/demo-1.0.0.tgz": archive };
  return documentOf({
    chart: { ...chartOf(files), edits: [["files/new.yaml", texts.edit]] },
    files: ["base", "prod"].map((name) => ({ name, text: texts[name], opened: texts.snapshot })),
    profiles: [0, 1].map((index) => ({ name: `p${index}`, files: [index], seed: new Uint8Array(32) })),
    settings: { ...SETTINGS, clusterObjects: texts.objects },
    baseline: isPasted ? { type: "pasted", text: texts.pasted } : { type: "opened" },
    shelved: [{ type: "pasted", text: texts.pasted }],
  });
}

test("no planted credential is in the decoded link", async () => {
  const core = fc.stringMatching(/^[A-Z][a-z]{3}\d{3}[a-z]{4}$/);
  const plant = fc.record({
    core,
    ends: fc.tuple(fc.stringMatching(/^[a-z!@#%^&*'"\\:é ]{0,4}$/), fc.stringMatching(/^[a-z!@#%^&*'"\\:é]{0,4}$/)),
    way: fc.constantFrom(...WAYS),
  });
  const plants = fc.array(plant, { minLength: PLACES.length, maxLength: PLACES.length });
  const property = fc.asyncProperty(plants, fc.boolean(), async (planted, isPasted) => {
    const secrets = planted.map(({ core, ends }) => `x${ends[0]}${core}${ends[1]}`);
    const texts = Object.fromEntries(PLACES.map((place, at) => [place, planted[at].way(secrets[at])]));
    const { json, received } = await share(await documentWith(texts, isPasted), {});
    const archive = new Map(received.chart.source.files).get("charts/demo-1.0.0.tgz");
    const all = json + JSON.stringify(textsOf(unpackArchive(archive, "demo.tgz")));
    for (const [at, { core }] of planted.entries()) {
      expect(all).not.toContain(core);
      expect(all).not.toContain(base64(secrets[at]));
    }
    expect(json).not.toContain("seed");
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

/** With the files in its strings read too. */
const meaningOf = (text) => parse(text, (key, value) => (key === "config" ? parse(value) : value));

test("whatever the recipient types reads as it was typed", async () => {
  const typed = fc.oneof(
    fc.string({ minLength: 1 }).filter((text) => text === text.trim() && !text.includes("'")),
    fc.constantFrom("true", "0123", "null", "it's", "a: b", "é #1", "*x", "line one\nline two\n\nline four"),
  );
  const property = fc.asyncProperty(fc.constantFrom(...WAYS.slice(0, -3)), typed, async (way, answer) => {
    const { received } = await share(
      documentOf({ files: [{ name: "values.yaml", text: way("Sender5Own9pass") }] }),
      {},
    );
    expect(received.withheld).toHaveLength(1);
    const filled = await fill(received, new Map([[1, answer]]));
    expect(meaningOf(filled.files[0].text.replaceAll("%27", "'"))).toEqual(
      meaningOf(way(answer).replaceAll("%27", "'")),
    );
    expect(filled.withheld).toEqual([]);
  });
  await fc.assert(property, { seed: 1, numRuns: 100 });
});

const KEY = `-----BEGIN PRIVATE KEY-----\n${"MIIEvQIBADANBgkqhkiG9w0BAQEFAASC".repeat(2)}\n-----END PRIVATE KEY-----`;

test.each([
  ["password: 12345678\n", "12345678"],
  [`tls:\n  key: |\n${KEY.replace(/^/gm, "    ")}\n  other: 1\n`, KEY],
  ["ini: |\n  [db]\n  password = p4ss:word\n", "p4ss:word"],
  ["args:\n  - --password=Hunter2x\n", "Hunter2x"],
  [`password: p@ss/w0rd\nurl: redis://:p%40ss%2Fw0rd@cache\nencoded: ${base64("p@ss/w0rd")}\n`, "p@ss/w0rd"],
])("the sender's own credential gives the text back: %s", async (text, secret) => {
  const { received } = await share(documentOf({ files: [{ name: "values.yaml", text }] }), {});
  expect(received.files[0].text).not.toContain(secret.slice(-20));
  expect(fillText(received.files[0].text, new Map([[1, secret]]))).toBe(text);
});

test("a value is withheld for where it lands, though its feature is off", async () => {
  const template =
    "{{ if .Values.on }}\nkind: Secret\napiVersion: v1\nmetadata: {name: a}\nstringData:\n  word: {{ .Values.magic }}\n{{ end }}";
  const chart = chartOf({ "values.yaml": "magic: ''\n", "templates/secret.yaml": template });
  const { received } = await share(documentOf({ chart, files: [{ name: "prod.yaml", text: "magic: Abracadabra\n" }] }));
  expect(received.files[0].text).toBe("magic: __WITHHELD_1__\n");
  expect(received.withheld).toEqual([{ number: 1, name: "magic", places: ["prod.yaml"] }]);
});

test("a value is withheld for what the output's Secrets call it, but a stock word is left in the chart", async () => {
  const chart = chartOf({ "templates/a.yaml": '{{ if eq .Values.mode "standalone" }}{{ end }}' });
  const document = documentOf({ chart, files: [{ name: "prod.yaml", text: "magic: abracadabra\n" }] });
  const secret = {
    kind: "Secret",
    text: "stringData:\n  token: standalone\n  app.ini: |\n    password = abracadabra\n",
  };
  const json = jsonIn((await new Sender().withheld(document, { known: knownInSecrets([secret]), shape: {} })).text);
  expect(json).toContain("standalone");
  expect(json).not.toContain("abracadabra");
});

test("what a chart's documents say neither spoils its templates nor is asked for", async () => {
  const description = "Volumes to add to all pods. Example: - name: extra secret: secretName: extra";
  const template = "secretName: {{ .Values.name }}\n";
  const chart = chartOf({ "values.schema.json": JSON.stringify({ description }), "templates/a.yaml": template });
  const { received } = await share(documentOf({ chart }), {});
  expect(textsOf(received.chart.source.files)["templates/a.yaml"]).toBe(template);
  expect(received.withheld.map(({ isOptional }) => isOptional)).toEqual([true]);
});

test("a published chart travels with its edits, which lose their credentials and get them back", async () => {
  const reference = { kind: "archive", url: "https://charts.example.com/demo.tgz", digest: `sha256:${"a".repeat(64)}` };
  const edits = [
    ["templates/new.yaml", "token: Edited5token\n"],
    ["old.txt", null],
  ];
  const document = documentOf({ chart: { ...chartOf({ "old.txt": "x" }), reference, edits } });
  const { json, received } = await share(document, {});
  expect(json).not.toMatch(/Edited5token|Chart\.yaml/);
  const { chart } = await fill(received, new Map([[1, "Edited5token"]]));
  expect(chart).toEqual({ reference, edits: document.chart.edits });
});

test("a chart's hidden files stay behind, and its binary and UTF-16 files are withheld and filled in", async () => {
  const store = Uint8Array.of(0xfe, 0xed, 0, 2);
  const wide = valuesBytes("password: Wide5ecret\n", "utf-16le");
  const hidden = { ".helmignore": "ci/\n", "ci/values.yaml": "a: 1", ".git/objects/ab": "history" };
  const { received } = await share(
    documentOf({ chart: chartOf({ ...hidden, "keys.jks": store, "wide.yaml": wide }) }),
    {},
  );
  expect(received.chart.source.files.map(([path]) => path)).toEqual([
    "Chart.yaml",
    ".helmignore",
    "keys.jks",
    "wide.yaml",
  ]);
  expect(await stillWithheld(received)).toMatchObject([{ name: "keys.jks", isFile: true }, { name: "password" }]);
  const filled = await fill(
    received,
    new Map([
      [1, store],
      [2, "Wide5ecret"],
    ]),
  );
  expect(filled.chart.source.files.slice(2)).toEqual([
    ["keys.jks", store],
    ["wide.yaml", wide],
  ]);
});

test("a link that is passed on still asks for what was never filled in", async () => {
  const text = "password: First1pass\ntoken: Second2token\n";
  const { received } = await share(documentOf({ files: [{ name: "values.yaml", text }] }), {});
  const passedOn = (await share(await fill(received, new Map([[1, "Third3pass"]])), {})).received;
  expect(passedOn.files[0].text).toBe("password: __WITHHELD_3__\ntoken: __WITHHELD_2__\n");
  expect(passedOn.withheld).toMatchObject([
    { number: 2, name: "token" },
    { number: 3, name: "password" },
  ]);
});
