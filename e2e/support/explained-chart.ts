import { archiveOf, CHART_YAML, configMap, type Files } from "./charts.ts";

const DEPLOYMENT = `apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ .Values.nameOverride | default .Values.name }}
  {{- with .Values.owner }}
  annotations:
    owner: {{ . }}
  {{- end }}
  labels:
    {{- include "demo.labels" . | nindent 4 }}
spec:
  {{- if not .Values.autoscaling.enabled }}
  replicas: {{ .Values.replicaCount }}
  {{- end }}
  paused: false
`;

const VALUES = `name: web
nameOverride: ""
owner: ""
tier: front
replicaCount: 1
autoscaling:
  enabled: false
ingress:
  enabled: false
  host: example.com
password: hunter2
global:
  region: north
db:
  size: large
`;

/** Has a helper, conditions, an encoded file, a silent template and a packed subchart. */
export const explainedChart = async (): Promise<Files> => ({
  "Chart.yaml": `${CHART_YAML}dependencies:\n  - { name: db, version: 1.0.0 }\n`,
  "values.yaml": VALUES,
  "templates/_helpers.tpl": `{{ define "demo.labels" -}}
tier: {{ .Values.tier }}
{{- end }}
{{ define "demo.config" -}}
user: admin
password: {{ .Values.password }}
{{- end }}`,
  "templates/deployment.yaml": DEPLOYMENT,
  "templates/secret.yaml": `apiVersion: v1\nkind: Secret\nmetadata:\n  name: config\ndata:\n  config.yaml: {{ include "demo.config" . | b64enc }}\n`,
  "templates/tier.yaml": configMap("tier: {{ .Values.tier }}", "tier"),
  "templates/ingress.yaml": `{{ if .Values.ingress.enabled }}\n${configMap("host: {{ .Values.ingress.host }}", "ingress")}{{ end }}`,
  "charts/db-1.0.0.tgz": await archiveOf(
    {
      "Chart.yaml": "apiVersion: v2\nname: db\nversion: 1.0.0\n",
      "values.yaml": "size: small\nport: 5432\n",
      "templates/db.yaml": configMap("url: {{ .Values.global.region }}/{{ .Values.size }}/{{ .Values.port }}", "db"),
    },
    "db",
  ),
});
