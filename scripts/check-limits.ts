// Times the refusal of input past each kind of limit in docs/limits.md, by CPU time. Exits 1 if one is slow or missing.
import { gzipSync } from "node:zlib";
import { archiveOf } from "../e2e/support/charts.ts";
import { Failure } from "../src/core/diagnostic.ts";
import { bytesOf, chartYaml } from "../src/engine/conformance/demo.ts";
import { Renderer } from "../src/engine/index.ts";
import { readPaste } from "../src/paste/read.ts";
import { chartFromArchive } from "../src/sources/chart-source.ts";
import { unseal } from "../src/workspace/envelope.ts";

const MOST_SECONDS = 5;
const MIB = 1024 * 1024;

/** Prepares an input, and gives the job that must refuse it: with a message, or by throwing a `Failure`. */
type Case = () => Promise<Job> | Job;
type Job = () => unknown;

const times = <Item>(count: number, make: (index: number) => Item): Item[] =>
  Array.from({ length: count }, (_, at) => make(at));

const render = async (files: Map<string, Uint8Array>, values: string[] = []) =>
  (await new Renderer(files).render({ values })).diagnostics.find(({ severity }) => severity === "error")?.message;

const chart = (texts: Record<string, string>) => bytesOf({ "Chart.yaml": chartYaml("demo"), ...texts });
const template =
  (text: string): Case =>
  () =>
  () =>
    render(chart({ "templates/a.yaml": text }));
const jinja =
  (text: string): Case =>
  () =>
  () =>
    render(bytesOf({ "defaults/main.yml": "", "templates/a.j2": text }));
const values =
  (make: () => string): Case =>
  () =>
    render.bind(undefined, chart({}), [make()]);

const packed = (files: [string, Uint8Array | string][]): Promise<Uint8Array> =>
  archiveOf({ "Chart.yaml": chartYaml("demo"), ...Object.fromEntries(files) });

const archive =
  (make: () => Promise<Uint8Array>): Case =>
  async () => {
    const bytes = await make();
    return () => render(new Map(chartFromArchive(bytes, "demo.tgz").files));
  };

const zeros = (files: number) => packed(times(files, (at) => [`files/${at}`, new Uint8Array(4 * MIB)]));

const nested = async (levels: number): Promise<Uint8Array> =>
  packed(levels === 0 ? [] : [["charts/demo.tgz", await nested(levels - 1)]]);

const sealed =
  (carrier: "link" | "file", json: () => Uint8Array | string): Case =>
  () => {
    const data = gzipSync(json(), { level: 1 }).toString("base64url");
    return () => unseal(`w1.${data.length}.${data}`, carrier, async () => "");
  };

const CASES: Record<string, Case> = {
  "loops without output": template("{{ range 99999 }}{{ range 99999 }}{{ end }}{{ end }}"),
  "branching recursion": template(
    '{{ define "a" }}{{ if lt . 60 }}{{ template "a" (add1 .) }}{{ include "a" (add1 .) }}{{ end }}{{ end }}{{ template "a" 0 }}',
  ),
  "endless tpl": template('{{ $t := "{{ tpl . . }}" }}{{ tpl $t $t }}'),
  "a chain of dicts": template('{{ $d := dict }}{{ range 99999999 }}{{ $d = dict "a" $d }}{{ end }}'),
  "a doubling string": template('{{ $s := "x" }}{{ range 60 }}{{ $s = print $s $s }}{{ end }}'),
  "a doubling list": template("{{ $l := list 1 }}{{ range 60 }}{{ $l = concat $l $l }}{{ end }}"),
  "endless documents": template('{{ repeat 5000000 "---\\na: 1\\n" }}'),
  "endless keys": template('{{ range 9999 }}{{ genPrivateKey "rsa" }}{{ end }}'),
  "endless password hashes": template('{{ range 9999 }}{{ bcrypt "a" }}{{ end }}'),
  "endless matching": template(
    '{{ $s := repeat 99999 "ab" }}{{ range 99999 }}{{ regexMatch "(a|b)*a(a|b){20}c" $s }}{{ end }}',
  ),
  "Jinja loops": jinja("{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}"),
  "a Jinja power": jinja("{{ 9 ** 99999999 }}"),
  "YAML aliases": values(
    () => `a0: &a0 [x]\n${times(40, (at) => `a${at + 1}: &a${at + 1} [*a${at}, *a${at}]\n`).join("")}`,
  ),
  "deep values": values(() => `a: ${"[".repeat(4 * MIB)}`),
  "long values": values(() => times(2_000_000, (at) => `a${at}: 1\n`).join("")),
  "an archive of 200 MiB of zeros": archive(() => zeros(50)),
  "an archive of 30,000 files": archive(() => packed(times(30_000, (at) => [`files/${at}`, ""]))),
  "packed subcharts of 40 MiB each": archive(async () => {
    const subchart = await zeros(10);
    return packed(times(200, (at) => [`charts/${at}.tgz`, subchart]));
  }),
  "archives nested 100 deep": archive(() => nested(100)),
  "a link of 100 MiB": sealed("link", () => Buffer.alloc(100 * MIB, " ")),
  "a link of 30 MiB of brackets": sealed("link", () => "[".repeat(15 * MIB) + "]".repeat(15 * MIB)),
  "a file of 300 MiB": sealed("file", () => Buffer.alloc(300 * MIB, " ")),
  "a file of 250 MiB of empty objects": sealed("file", () => `[${"{},".repeat(83 * MIB)}0]`),
  "a paste of 20 MiB": () => async () => {
    const reading = await readPaste("a: 1\n".repeat(4 * MIB));
    return "fault" in reading ? reading.fault.message : undefined;
  },
};

for (const [name, prepare] of Object.entries(CASES).filter(([each]) => new RegExp(process.argv[2] ?? "").test(each))) {
  const job = await prepare();
  const start = process.cpuUsage();
  const refusal = await (async () => job())().catch((error: unknown) =>
    error instanceof Failure ? error.message : Promise.reject(error),
  );
  const { user, system } = process.cpuUsage(start);
  const seconds = (user + system) / 1e6;
  const holds = typeof refusal === "string" && seconds <= MOST_SECONDS;
  if (!holds) process.exitCode = 1;
  console.log(
    `${holds ? "ok  " : "MISS"} ${seconds.toFixed(1)} s  ${name}: ${typeof refusal === "string" ? refusal.slice(-90) : "not refused"}`,
  );
}
console.log(`Most memory: ${Math.round(process.resourceUsage().maxRSS / 1024)} MiB`);
