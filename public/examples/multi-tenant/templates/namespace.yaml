{{- range $name, $tenant := .Values.tenants }}
{{- $this := dict "root" $ "name" $name }}
---
apiVersion: v1
kind: Namespace
metadata:
  name: {{ include "tenant.name" $this }}
  labels:
    platform.example.com/tenant: {{ $name | quote }}
    platform.example.com/plan: {{ include "tenant.plan" $this | quote }}
{{- end }}
