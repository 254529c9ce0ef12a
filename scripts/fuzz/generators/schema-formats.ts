// Every format that Helm asserts, on texts that are right or a few keystrokes from it.
import { schemaGenerator } from "../schemas/generator.ts";
import { mistype } from "../typos.ts";

const TIMES = ["23:59:60Z", "08:30:06.28+01:00", "15:59:60-08:00", "00:29:60+00:30", "00:00:00z"];
const MOMENTS = ["2020-02-29T23:59:60Z", "1999-12-31t08:30:06.5-23:59", "0000-01-01T00:00:00+00:00"];
const DURATIONS = ["P1Y2M3DT4H5M6S", "P4W", "PT1M", "P1Y1D", "PT1H1S"];
const URIS = [
  "https://user:pw@example.com:80/a/b?c=d#e",
  "http://[::1]:80/",
  "http://[fe80::1%25en0]/",
  "urn:a:b",
  "mailto:a@example.com",
  "//host/%41 é",
  "../a",
  "#frag",
  "s://a:1",
];

const SAMPLES: Record<string, string[]> = {
  date: ["2020-02-29", "2021-02-28", "1900-02-29", "2021-04-30", "0000-12-31"],
  time: TIMES,
  "date-time": MOMENTS,
  duration: DURATIONS,
  period: [`${MOMENTS[0]}/P1D`, `P1D/${MOMENTS[1]}`, `${MOMENTS[2]}/${MOMENTS[0]}`, "P1D/P2D"],
  email: ["a.b@example.com", '"a b"@c', "a@[192.0.2.1]", "a@[IPv6:::1]", "a+b@c.", `${"a".repeat(64)}@b`],
  hostname: ["example.com", "a-b.c.", "xn--a", "1", `${"a".repeat(63)}.b`, `${"a.".repeat(126)}a`],
  ipv4: ["192.0.2.1", "0.0.0.0", "255.25.1.10"],
  ipv6: ["::", "::1", "1:2:3:4:5:6:7:8", "1:2:3:4:5:6:7::", "::ffff:192.0.2.1", "1:2:3:4:5:6:1.2.3.4", "fe80::a%e"],
  uri: URIS,
  iri: URIS,
  "uri-reference": URIS,
  "iri-reference": URIS,
  "uri-template": ["http://example.com/{a}/{b:1}{?c}", "a/{b}", "/%7Ba%7D", "/a%2Fb/{c}", ...URIS],
  "json-pointer": ["", "/a/~0/~1", "/"],
  "relative-json-pointer": ["0", "10/a~0", "1#"],
  uuid: ["2eb8aa08-AA98-11ea-b4aa-73b441d16380"],
  regex: ["^(?i)a+[b-c]{1,2}$", "\\pL(?:a|b)\\d"],
  semver: ["1.2.3", "0.10.0-rc.1+b.01", "1.0.0-0"],
  "idn-email": ["é@é"],
  "idn-hostname": ["é"],
};

export default schemaGenerator(1, (dice) => {
  const format = dice.pick(Object.keys(SAMPLES));
  let text = dice.pick(SAMPLES[format]!);
  for (let typos = dice.pick([0, 1, 1, 1, 2, 3]); typos > 0; typos--) {
    text = mistype(dice, text, dice.chance(0.5) ? text + "0" : '0169aTZ+-.:/@%~#[]{}"\\ _é\n');
  }
  const schema = { $schema: "http://json-schema.org/draft-07/schema#", properties: { a: { format } } };
  return { schema, values: { a: text } };
});
