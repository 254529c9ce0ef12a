{{- if .Values.quotas.enabled }}
{{- range $name, $tenant := .Values.tenants }}
{{- $this := dict "root" $ "name" $name }}
{{- $plan := get $.Values.plans (include "tenant.plan" $this) }}
---
apiVersion: v1
kind: ResourceQuota
metadata:
  {{- include "tenant.metadata" $this | nindent 2 }}
spec:
  hard:
    {{- toYaml $plan.quota | nindent 4 }}
{{- end }}
{{- end }}
