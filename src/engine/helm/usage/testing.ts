import { Renderer } from "../../renderer.ts";

const chartYaml = (name: string, rest = ""): string => `apiVersion: v2\nname: ${name}\nversion: 1.0.0\n${rest}`;

/** `body` as the data of a ConfigMap. */
export const manifest = (body: string): string =>
  `kind: ConfigMap\napiVersion: v1\nmetadata:\n  name: a\ndata:\n  text: |\n    x ${body}\n`;

export function rendererOf(files: Record<string, string>): Renderer {
  const entries = Object.entries({ "Chart.yaml": chartYaml("demo"), ...files });
  return new Renderer(new Map(entries.map(([path, text]) => [path, new TextEncoder().encode(text)])));
}

export const WITH_SUBCHART = {
  "Chart.yaml": chartYaml(
    "demo",
    "dependencies:\n- name: db\n  version: 1.0.0\n  condition: db.enabled\n  tags: [storage]\n",
  ),
  "values.yaml": "replicas: 1\ndb:\n  enabled: false\n",
  "templates/a.yaml": manifest("{{ .Values.replicas }}"),
  "charts/db/Chart.yaml": chartYaml("db"),
  "charts/db/values.yaml": "auth:\n  user: admin\nbackup:\n  enabled: false\n  hour: 3\n",
  "charts/db/templates/a.yaml": manifest(
    "{{ .Values.auth.user }} {{ .Values.global.zone }} {{ if .Values.backup.enabled }}{{ .Values.backup.hour }}{{ end }}",
  ),
};
