apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "web.metadata" . | nindent 2 }}
data:
  {{- range $name, $value := .Values.config }}
  {{ $name }}: {{ $value | quote }}
  {{- end }}
