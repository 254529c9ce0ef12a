{{- range $name, $tenant := .Values.tenants }}
{{- $this := dict "root" $ "name" $name }}
{{- $plan := get $.Values.plans (include "tenant.plan" $this) }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "tenant.metadata" $this | nindent 2 }}
spec:
  replicas: {{ dig "replicas" 1 $tenant }}
  selector:
    matchLabels:
      {{- include "tenant.selectorLabels" $this | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "tenant.selectorLabels" $this | nindent 8 }}
    spec:
      containers:
        - name: storefront
          image: "{{ $.Values.image.repository }}:{{ $tenant.pinnedTag | default $.Values.image.tag }}"
          ports:
            - name: http
              containerPort: {{ $.Values.containerPort }}
          env:
            - name: TENANT
              value: {{ $name | quote }}
            {{- range $variable, $value := $tenant.env }}
            - name: {{ $variable }}
              value: {{ $value | quote }}
            {{- end }}
          readinessProbe:
            httpGet:
              path: /healthz
              port: http
          resources:
            {{- toYaml $plan.resources | nindent 12 }}
{{- end }}
