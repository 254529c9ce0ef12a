import { CHART_YAML, type Files } from "./charts.ts";

const VALUES = `image:
  repository: team/web
  tag: ""
resources: {}
env: []
settings: {}
ports: []
livenessProbe: {}
securityContext: {}
podLabels: {}
podAnnotations: {}
tolerations: []
affinity: {}
volumes: []
volumeMounts: []
hosts: []
extraHosts: []
schedule: "0 3 * * 1"
sidecarTolerations: "- key: {{ .Release.Name }}"
`;

const CRON_JOB = `apiVersion: batch/v1
kind: CronJob
metadata:
  name: web
spec:
  schedule: {{ .Values.schedule | quote }}
  jobTemplate:
    spec:
      template:
        spec:
          tolerations: {{- tpl .Values.sidecarTolerations . | nindent 12 }}
          containers:
            - name: job
              image: busybox:1.37
              env:
                {{- range $name, $value := .Values.settings }}
                - name: {{ $name }}
                  value: {{ $value | quote }}
                {{- end }}
`;

const DEPLOYMENT = `apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  template:
    metadata:
      labels: {{- toYaml .Values.podLabels | nindent 8 }}
      annotations: {{- toYaml .Values.podAnnotations | nindent 8 }}
    spec:
      tolerations: {{- toYaml .Values.tolerations | nindent 8 }}
      affinity: {{- toYaml .Values.affinity | nindent 8 }}
      volumes: {{- toYaml .Values.volumes | nindent 8 }}
      containers:
        - name: web
          image: "registry.example.com/{{ .Values.image.repository }}:{{ .Values.image.tag | default .Chart.Version }}"
          resources: {{- toYaml .Values.resources | nindent 12 }}
          env: {{- toYaml .Values.env | nindent 12 }}
          ports: {{- toYaml .Values.ports | nindent 12 }}
          livenessProbe: {{- toYaml .Values.livenessProbe | nindent 12 }}
          securityContext: {{- toYaml .Values.securityContext | nindent 12 }}
          volumeMounts: {{- toYaml .Values.volumeMounts | nindent 12 }}
`;

const INGRESS = `apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: web
spec:
  rules:
    {{- range .Values.hosts }}
    - host: {{ .host | quote }}
      http:
        paths:
          {{- range .paths }}
          - path: {{ .path }}
            pathType: {{ .pathType }}
          {{- end }}
    {{- end }}
    {{- range .Values.extraHosts }}
    - host: {{ . | quote }}
    {{- end }}
`;

/** Has a value for each editor. */
export const GUIDED_CHART: Files = {
  "Chart.yaml": CHART_YAML,
  "values.yaml": VALUES,
  "templates/cronjob.yaml": CRON_JOB,
  "templates/deployment.yaml": DEPLOYMENT,
  "templates/ingress.yaml": INGRESS,
};
