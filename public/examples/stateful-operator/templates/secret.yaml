{{- if not .Values.auth.existingSecret }}
{{- /* An upgrade keeps the password that the first install generated. */}}
{{- $installed := lookup "v1" "Secret" .Release.Namespace (include "operator.name" .) }}
{{- $kept := dig "data" "password" "" $installed | b64dec -}}
apiVersion: v1
kind: Secret
metadata:
  {{- include "operator.metadata" . | nindent 2 }}
type: Opaque
data:
  password: {{ coalesce .Values.auth.password $kept (randAlphaNum 24) | toString | b64enc | quote }}
{{- end }}
