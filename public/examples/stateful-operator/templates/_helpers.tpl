{{/* The name of every resource. Kubernetes adds 11 characters to a StatefulSet's name in a label of 63. */}}
{{- define "operator.name" -}}
{{ printf "%s-operator" .Release.Name | trunc 52 | trimSuffix "-" }}
{{- end }}

{{- define "operator.secretName" -}}
{{ .Values.auth.existingSecret | default (include "operator.name" .) }}
{{- end }}

{{/* These pick the pods, so they must not change between upgrades. */}}
{{- define "operator.selectorLabels" -}}
app.kubernetes.io/name: {{ .Chart.Name }}
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "operator.labels" -}}
{{ include "operator.selectorLabels" . }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
helm.sh/chart: {{ .Chart.Name }}-{{ .Chart.Version }}
{{- end }}

{{- define "operator.metadata" -}}
name: {{ include "operator.name" . }}
namespace: {{ .Release.Namespace | quote }}
labels:
  {{- include "operator.labels" . | nindent 2 }}
{{- end }}
