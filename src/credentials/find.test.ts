import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { findCredentials, startSearch } from "./find.ts";
import { MASK, marksAfterMasking, maskText, maskValue } from "./mask.ts";

const KEY = "-----BEGIN RSA PRIVATE KEY-----\nMIIEowIBAAKCAQEAu1SU1LfVLPHCozMx\n-----END RSA PRIVATE KEY-----";
const indent = (text, width) => text.replace(/^/gm, " ".repeat(width));

/** The credentials of a case stand between « and ». */
function expectMarked(marked, known) {
  const text = marked.replace(/[«»]/g, "");
  const found = findCredentials(text, { known });
  const again = found.reduceRight(
    (all, { start, end }) => `${all.slice(0, start)}«${all.slice(start, end)}»${all.slice(end)}`,
    text,
  );
  expect(again).toBe(marked);
}

describe.each(
  Object.entries({
    "prose in comments": [
      "# The admin password is «Summer-2024», since May.",
      "password: «new» # was '«Hunter2abc»'",
      "# The token is base64-encoded, signed with sha256sum, and in SECRET_NAME_0 or log4j2.xml",
      "image: x # Hunter2abc is its tag",
      "# The password for the admin is «correcthorse». Ask Sam.\n# (root password was '«Swordfish»')",
      "password: «new» # used to be «tangerine»",
      "# A password is required.\n# If the password is empty, one is drawn\n# The password is stored\n# elsewhere",
      "# The password is part of the address",
    ],
    YAML: [
      "auth:\n  password: «hunter2» # the admin's\n  username: admin",
      "password: \"«a \\\"b\\\" # c»\"\ntoken: '«it''s»'\npin: 1\npass: «1234»",
      "\ufeffpassword: «abc»\r\nuser: x\r\n",
      "password: «two\n  lines»\nnext: 1",
      "password:\n  «below»\nnext: 1",
      "token: |\n  «one\n  two»\n\n# about next\nnext: 1",
      "password: !!str «123»",
      "env:\n- name: DB_PASSWORD\n  value: «abc»\n- value: «def»\n  name: API_TOKEN\n- name: MODE\n  value: fast",
      "env: [{name: DB_PASSWORD, value: «abc»}, {name: A, value: b}]",
      'auth: {user: a, password: «b», "token":"«c»"}',
      "passwords:\n  - «a1»\n  - «b2»\nusers: [a, b]",
      "args:\n  - --password\n  - «abc»\n  - --token=«d e»\n  - --verbose\n  - x",
      "shared: &pw «abc»\ndb:\n  password: *pw",
      "common: &list [«a», «b»]\npasswords: *list",
      "base: &base\n  value: «abc»\napiKey:\n  <<: *base",
      "encryption:\n  key: «f3a9c1d27b6e48a05d1c»\ntoleration:\n  key: dedicated",
      `tls: |\n  «${indent(KEY, 2).trim()}»\nca: x`,
      "a: 1\n---\npassword: «x»",
      "awssecretkey: «abc»\ngcsKeyJson: «{}x»\nhttpauth: «me:abc»\nauth: https://example.com",
      "imagePullSecrets:\n  reg: {username: me, password: «abc»}\nexistingDatabase:\n  password: «def»",
      "- schema:\n    openAPIV3Schema:\n      token: a\n\n# b\n      pass: c\n    password: «d»\n- schema: {openAPIV3Schema: {token: e}}\n  pwd: «f»",
      "openAPIV3Schema:\n  password: «a»\ndb:\n  schema: {openAPIV3Schema: {token: «b»}}",
    ],
    "what only names or stands for one": [
      "existingSecret: db\nsecretName: db\npasswordKey: password\nusePassword: true\npassword: ''\ntoken: null",
      "imagePullSecrets: [a, {name: b}]\nexistingSecret:\n  password: its-key\nexistingSecretPassword: its-key",
      "env:\n- name: PASSWORD\n  valueFrom:\n    secretKeyRef: {name: db, key: password}",
      "password: ${PASSWORD}\ntoken: $(TOKEN)\nsecret: '{{ .Values.x }}'\napiKey: /etc/secrets/key",
      "password: {{ .Values.password | quote }}",
      "userKey: admin-user\nclientSecretKey: clientSecret\nprivateKey: private.key\ntoken: __WITHHELD_1__",
      "spec:\n validation:\n  openAPIV3Schema:\n   properties:\n    apiKeys: {maxItems: 100, description: 'The token: a text'}",
      "example: -----BEGIN PRIVATE KEY----- ... -----END PRIVATE KEY-----",
      "checksum/secret: 45de197c059cfb79198def9e783d03c6f90b8a800dd79",
      "image: oci://ghcr.io/a/b:1.0@sha256:abc\nurl: http://host:8080/a@b",
      "args: [--webhook-url=http://127.0.0.1:9093/-/reload, --password-file=/run/pw]",
      'run: |\n  PASSWORD="$(< "$FILE")"\n  export TOKEN=$TOKEN\n  server_tokens off;',
    ],
    comments: [
      "# password: «old»\nuser: a",
      "env: []\n  # - name: DB_PASSWORD\n  #   value: «abc»",
      "url: x # was postgres://app:«abc»@db/app",
      "## export API_TOKEN=«abc»",
      `# key: |\n#   «${KEY.replaceAll("\n", "\n#   ")}»`,
    ],
    "text that does not parse": [
      'name: "open\npassword: "«abc»"',
      "list: [a, b\npassword: «a,b»\nenv: [{name: TOKEN, value: «c»}]",
      "a:\n\tpassword:\t«abc»\n   b: : :",
      'password: «*abc»\ntoken: «!abc»\nsecret: «"abc»',
      "password:«abc»",
    ],
    files: [
      "config: |\n  receivers:\n  - slack_configs:\n    - api_url: «https://chat.example.com/x»\n      channel: ops",
      'config: "db:\\n  password: «a\\u00e9c»\\n  user: b"',
      `config: '{"db": {"password": "«abc»", "user": "b"}}'`,
      'config: "{\\"token\\":\\"«abc»\\"}"',
      "[database]\nuser = app\npassword = «a b;c»\n;password = «old»",
      "spring.datasource.password=«abc»\nserver.port=80",
      'export DB_PASSWORD="«a b»"\nHOST=db',
      '[servers]\nbind_password = """«a"b»"""\n"api_key" = \'«c»\'',
      "requirepass «abc»\n[OUTPUT]\n    HTTP_Passwd «def»\n    Name es",
      "<user>a</user><password>«abc»</password>",
      "run: mysql --user a --password=«abc» -h db && curl -u me:«def» x",
      'jaas: Module required username="a" password="«abc»";',
      "sql: CREATE USER a WITH PASSWORD '«abc»';",
      "dsn: Server=db;User Id=a;Password=«a b»;Encrypt=true",
      '{"auths":{"r.example.com":{"username":"a","auth":"«YTpi»"}}}',
    ],
    shapes: [
      "url: postgres://app:«p@ss»@db:5432/app\nother: amqp://app:«a/b»@mq/",
      "url: https://api.example.com/v1?user=a&access_token=«abc»&x=1",
      "to: [«https://hooks.slack.com/services/T0/B0/xyz», b]",
      "dsn: app:«abc»@tcp(db:3306)/app",
      `note: use «ghp_${"a".repeat(36)}» here`,
      "users: |\n  admin:«$apr1$OFG3Xybp$ckL0FHDAkoXYIlH9.cysT0»",
      `blob: «${btoa(KEY)}»\nplain: ${btoa("nothing to see here")}`,
    ],
    Secrets: [
      `kind: Secret\ndata:\n  anything: «${btoa("abc")}»\n  username: ${btoa("admin")}\n  empty: ""\n  store: «AAECAw==»`,
      `data:\n  a.yaml: «${btoa("a: 1\npassword: x\n")}»\n  b.yaml: ${btoa("a: 1\nb: 2\n")}\nkind: Secret`,
      "items:\n- kind: Secret\n  stringData:\n    seed: «abc»\n    app.ini: |\n      a = 1\n      token = «b»",
      "kind: ConfigMap\ndata:\n  seed: abc",
    ],
  }),
)("%s", (_, cases) => test.each(cases)("%j", (marked) => expectMarked(marked)));

test.each([
  ["a: x«Zq7!a b&c»y\nb: «Zq7!a%20b%26c»\nc: «Zq7%21a+b%26c»", "Zq7!a b&c"],
  [`a: «${btoa("prefix Zq7abc1 suffix")}»\nb: «${btoa("Zq7abc1")}»`, "Zq7abc1"],
  ['a: "«Zq\\u003c7\\"abc»"', 'Zq<7"abc'],
  ["name: postgres\nlabels:\n  tier: postgres\npath: /var/postgres\nrun: login «postgres»\npostgres: 1", "postgres"],
  ["run: login admin", "admin"],
  ["a: |\n  «first-line-of-a-key1»\n  «second-line-of-a-key2»", "first-line-of-a-key1\nsecond-line-of-a-key2\n"],
])("finds a known value in %j", (marked, value) => expectMarked(marked, [value]));

test("a search that learns values later finds what one that knew them does", () => {
  const texts = ["a: Zq7<abc1", 'a: "Zq7\\u003cabc1"', `a: ${btoa("x Zq7<abc1 y")}`, "password: other"];
  for (const text of texts) {
    const found = startSearch(text, undefined)(["Zq7<abc1"]);
    expect(found).toHaveLength(1);
    expect(found).toEqual(findCredentials(text, { known: ["Zq7<abc1"] }));
  }
});

test("gives each credential its value, name and path", () => {
  const text = 'db:\n  password: "a\\tb"\n  env:\n  - {name: TOKEN, value: c}\n  ini: "x=1\\npwd=d"\n# secret: e';
  expect(findCredentials(text)).toMatchObject([
    { value: "a\tb", name: "password", path: ["db", "password"], isWhole: true },
    { value: "c", name: "TOKEN", path: ["db", "env", 0, "value"], isWhole: true },
    { value: "d", name: "pwd", path: ["db", "ini"], isWhole: false },
    { value: "e", name: "secret", path: undefined, isWhole: false },
  ]);
});

test("masks one value by its name, or the credentials in it", () => {
  expect(maskValue(["DB_PASSWORD"], "abc")).toBe(MASK);
  expect(maskValue([], "--token=abc")).toBe(`--token=${MASK}`);
  expect(maskValue(["MODE"], "fast")).toBe("fast");
});

test("moves a line's marks onto its masked form", () => {
  const [line, shown] = ["url: a://b:longpassword@host", `url: a://b:${MASK}@host`];
  const marks = marksAfterMasking(line, shown, [
    [0, 3],
    [15, 18],
    [24, 28],
  ]);
  expect(marks.map((mark) => shown.slice(...mark))).toEqual(["url", MASK, "host"]);
});

const secret = fc
  .tuple(fc.stringMatching(/^[A-Z][a-z]\d[A-Za-z\d]{7}$/), fc.stringMatching(/^[\w!#%&*+,:;=?^~ é"'\\-]{0,8}$/))
  .map(([core, odd]) => ({ core, text: `${core}${odd}${core}` }));
const name = fc.constantFrom("password", "adminPassword", "DB_PASSWORD", "api-key", "client_secret", "token");
const PLANTS = [
  (key, text) => ({ [key]: text }),
  (key, text) => ({ env: [{ value: text, name: key }] }),
  (key, text) => ({ args: ["--verbose", `--${key}`, text] }),
  (_, text) => ({ url: `postgres://app:${encodeURIComponent(text)}@db/app` }),
  (key, text) => ({ "app.ini": `[main]\nuser = app\n${key} = ${JSON.stringify(text)}\n` }),
  (_, text) => ({ kind: "Secret", stringData: { seed: text } }),
];
const WRAPPERS = [
  (tree) => ({ section: tree, other: 1 }),
  (tree) => ({ items: ["x", tree] }),
  (tree) => ({ "config.yaml": stringify(tree) }),
  (tree) => ({ "config.json": JSON.stringify(tree) }),
];
const style = fc.record({
  collectionStyle: fc.constantFrom("block", "flow"),
  defaultStringType: fc.constantFrom("PLAIN", "QUOTE_SINGLE", "QUOTE_DOUBLE", "BLOCK_LITERAL"),
  defaultKeyType: fc.constantFrom("PLAIN", "QUOTE_DOUBLE"),
  indentSeq: fc.boolean(),
  lineWidth: fc.constantFrom(0, 30, 80),
});
const SPOILERS = [
  (text) => text,
  (text) => text.replaceAll("\n", "\r\n"),
  (text) => text.replaceAll("\n", "\r"),
  (text) => text.replace(/^(?=.)/gm, "# "),
  (text) => `broken: [a, b\n${text}`,
];

test("a planted credential is masked, however it is nested and written, and no line moves", () => {
  const wrappers = fc.array(fc.constantFrom(...WRAPPERS), { maxLength: 3 });
  const [plants, spoilers] = [fc.constantFrom(...PLANTS), fc.constantFrom(...SPOILERS)];
  fc.assert(
    fc.property(
      secret,
      name,
      plants,
      wrappers,
      style,
      spoilers,
      ({ core, text }, key, plant, wraps, options, spoil) => {
        const source = spoil(
          stringify(
            wraps.reduce((tree, wrap) => wrap(tree), plant(key, text)),
            options,
          ),
        );
        const result = maskText(source);
        expect(result, source).not.toContain(core);
        expect(result.split("\n").length).toBe(source.split("\n").length);
      },
    ),
    { seed: 6, numRuns: 500 },
  );
});

test("any text gives ranges that are in order and apart", () => {
  const pieces = [
    "password",
    "a",
    ": ",
    "=",
    "\n",
    "  ",
    "- ",
    "#",
    '"',
    "'",
    "[",
    "]",
    "{",
    "}",
    ",",
    "|",
    "&a ",
    "*a",
    "\\",
  ];
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...pieces), maxLength: 40, size: "max" }), (text) => {
      const edges = findCredentials(text).flatMap(({ start, end }) => [start, end - 0.5]);
      expect([0, ...edges, text.length]).toEqual([0, ...edges, text.length].sort((a, b) => a - b));
    }),
    { seed: 6, numRuns: 1500 },
  );
});
