import { bytesOf, chartYaml } from "../src/engine/conformance/demo.ts";
import { Renderer } from "../src/engine/index.ts";
import { medianMilliseconds, report } from "./figures.ts";

const SMALL = 200;
/** "About ten times", with room for the collector. */
const MOST_GROWTH = 13;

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

async function costsOf({ files, values }: Job): Promise<Record<string, number>> {
  const bytes = bytesOf(files);
  const render = async (renderer: Renderer, run: number) => {
    const result = await renderer.render({ values: [`${values}# ${run}`, `part0: {replicas: ${run}}`] });
    if (result.manifest === undefined) throw new Error(result.diagnostics[0]?.message);
    return result;
  };
  const kept = new Renderer(bytes);
  await render(kept, -1);
  return {
    opening: await medianMilliseconds(9, (run) => render(new Renderer(bytes), run)),
    "an edit": await medianMilliseconds(21, (run) => render(kept, run + 100)),
  };
}

export async function benchScaling(): Promise<void> {
  for (const [name, make] of [
    ["chart", wideChart],
    ["values file", longValues],
  ] as const) {
    // The large one goes first, so that the small one is not the one that pays for warming up.
    const large = await costsOf(make(SMALL * 10));
    const small = await costsOf(make(SMALL));
    for (const [job, cost] of Object.entries(large)) {
      const growth = cost / small[job]!;
      const figure = `${growth.toFixed(1)}x (${small[job]!.toFixed(1)} to ${cost.toFixed(1)} ms)`;
      report(`${job}, with ten times the ${name}`, figure, `at most ${MOST_GROWTH}x`, growth <= MOST_GROWTH);
    }
  }
}
