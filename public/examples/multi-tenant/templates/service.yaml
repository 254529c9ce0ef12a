{{- range $name, $tenant := .Values.tenants }}
{{- $this := dict "root" $ "name" $name }}
---
apiVersion: v1
kind: Service
metadata:
  {{- include "tenant.metadata" $this | nindent 2 }}
spec:
  selector:
    {{- include "tenant.selectorLabels" $this | nindent 4 }}
  ports:
    - name: http
      port: 80
      targetPort: http
{{- end }}
