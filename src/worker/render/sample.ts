import type { ChartInput, RenderRequest, Settings } from "../protocol.ts";

const FILES = {
  "Chart.yaml": "apiVersion: v2\nname: sample\nversion: 1.0.0\n",
  "values.yaml": "# Comment\nname: a\nimage: {repository: web, tag: '1.0'}\nenv:\n  - name: PASSWORD\n    value: b\n",
  "templates/_helpers.tpl": `{{- define "name" -}}
{{ printf "%s-%s" .Release.Name (default .Chart.Name .Values.name) | trunc 63 | trimSuffix "-" }}
{{- end }}`,
  "templates/pods.yaml": `{{- range $at := list 1 2 }}
---
apiVersion: v1
kind: Pod
metadata:
  name: {{ include "name" $ }}-{{ $at }}
  labels: {{- merge (dict "at" "x") $.Values.image | toYaml | nindent 4 }}
spec:
  containers:
    - image: {{ tpl "{{ .Values.image.repository }}:{{ .Values.image.tag }}" $ | quote }}
      {{- if and $.Values.env (ne $at 2) }}
      env: {{- toYaml $.Values.env | nindent 8 }}
      {{- end }}
{{- end }}`,
};

const SETTINGS: Settings = {
  releaseName: "",
  namespace: "",
  kubeVersion: "",
  helmVersion: 4,
  apiVersions: [],
  isUpgrade: false,
  clusterObjects: "",
};

export const SAMPLE_CHART: ChartInput = {
  files: new Map(Object.entries(FILES).map(([path, text]) => [path, new TextEncoder().encode(text)])),
  packaged: false,
};

export const SAMPLE_EDITS: RenderRequest[] = ["", "name: b", "image: {tag: '1.1'}\nenv: []"].map((text) => ({
  settings: SETTINGS,
  seed: new Uint8Array(32),
  now: new Date(0),
  values: [{ name: "values.yaml", text }],
}));
