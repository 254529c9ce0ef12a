import { bytesOf, chartYaml } from "../src/engine/conformance/demo.ts";
import { Renderer } from "../src/engine/index.ts";
import { millisecondsFor, MOST_GROWTH, percentile, report } from "./figures.ts";

const SMALL = 200;
const FACTOR = 10;
const ROUNDS = { opening: 9, "an edit": 21 };

const times = (count: number, make: (i: number) => string): string[] =>
  Array.from({ length: count }, (_, i) => make(i));

const settings = (i: number): string => `part${i}:
  # The image of part ${i}.
  image: {repository: example/part${i}, tag: "1.${i}"}
  replicas: ${1 + (i % 3)}
  labels: {team: t${i % 7}, tier: back}
  env: [{name: A, value: "${i}"}, {name: B, value: b}]
`;

const workload = (part: string): string => `---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ $.Release.Name }}-{{ ${part}.image.repository | base }}
  labels: {{- include "labels" (dict "own" ${part}.labels "context" $) | nindent 4 }}
spec:
  replicas: {{ ${part}.replicas }}
  template:
    spec:
      containers:
        - image: {{ printf "%s:%s" ${part}.image.repository ${part}.image.tag | quote }}
          env: {{- toYaml ${part}.env | nindent 12 }}
`;

const COMMON = {
  "Chart.yaml": chartYaml("scaled"),
  "templates/_helpers.tpl": `{{ define "labels" }}{{ merge (dict "chart" .context.Chart.Name) .own | toYaml }}{{ end }}`,
};

interface Job {
  files: Record<string, string>;
  values: string;
}

/** A chart with a template and defaults for each part. */
const wideChart = (parts: number): Job => ({
  files: {
    ...COMMON,
    "values.yaml": times(parts, settings).join(""),
    ...Object.fromEntries(
      times(parts, (i) => workload(`.Values.part${i}`)).map((text, i) => [`templates/${i}.yaml`, text]),
    ),
  },
  values: "",
});

/** One template that ranges over the user's file. */
const longValues = (parts: number): Job => ({
  files: { ...COMMON, "templates/all.yaml": `{{ range $part := .Values }}\n${workload("$part")}{{ end }}` },
  values: times(parts, settings).join(""),
});

type Task = keyof typeof ROUNDS;

async function tasksFor({ files, values }: Job): Promise<Record<Task, () => Promise<void>>> {
  const bytes = bytesOf(files);
  let run = 0;
  const render = async (renderer: Renderer) => {
    const result = await renderer.render({ values: [`${values}# ${++run}`, `part0: {replicas: ${run}}`] });
    if (result.manifest === undefined) throw new Error(result.diagnostics[0]?.message);
  };
  const kept = new Renderer(bytes);
  await render(kept);
  return { opening: () => render(new Renderer(bytes)), "an edit": () => render(kept) };
}

/**
 * One large run takes turns with ten small ones, so that both meet the same machine and their share of collections. The
 * median of single small runs would be one that no collection fell into.
 */
async function costsOf(small: () => Promise<void>, large: () => Promise<void>, rounds: number) {
  const [smalls, larges]: [number[], number[]] = [[], []];
  for (let round = 0; round < rounds; round++) {
    larges.push(await millisecondsFor(large));
    smalls.push(
      await millisecondsFor(async () => {
        for (let run = 0; run < FACTOR; run++) await small();
      }),
    );
  }
  return { small: percentile(smalls, 0.5) / FACTOR, large: percentile(larges, 0.5) };
}

export async function benchScaling(): Promise<void> {
  for (const [name, make] of [
    ["chart", wideChart],
    ["values file", longValues],
  ] as const) {
    const [few, many] = [await tasksFor(make(SMALL)), await tasksFor(make(SMALL * FACTOR))];
    for (const task of Object.keys(ROUNDS) as Task[]) {
      const { small, large } = await costsOf(few[task], many[task], ROUNDS[task]);
      const figure = `${(large / small).toFixed(1)}x (${small.toFixed(1)} to ${large.toFixed(1)} ms)`;
      report(`${task}, with ten times the ${name}`, figure, `at most ${MOST_GROWTH}x`, large / small <= MOST_GROWTH);
    }
  }
}
