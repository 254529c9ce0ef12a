{{/* Each of these takes (dict "root" $ "name" TENANT). */}}

{{- define "tenant.name" -}}
{{ printf "%s-%s" .root.Release.Name .name | trunc 63 | trimSuffix "-" }}
{{- end }}

{{/* These pick the pods, so they must not change between upgrades. */}}
{{- define "tenant.selectorLabels" -}}
app.kubernetes.io/name: storefront
app.kubernetes.io/instance: {{ include "tenant.name" . }}
{{- end }}

{{- define "tenant.metadata" -}}
name: {{ include "tenant.name" . }}
namespace: {{ include "tenant.name" . }}
labels:
  {{- include "tenant.selectorLabels" . | nindent 2 }}
  app.kubernetes.io/managed-by: {{ .root.Release.Service }}
{{- end }}

{{/* The key of the tenant's plan, which must exist. */}}
{{- define "tenant.plan" -}}
{{- $plans := .root.Values.plans }}
{{- $plan := (get .root.Values.tenants .name).plan | default "small" }}
{{- if not (hasKey $plans $plan) }}
{{- fail (printf "tenants.%s.plan must be one of: %s" .name (keys $plans | sortAlpha | join ", ")) }}
{{- end }}
{{- $plan }}
{{- end }}
