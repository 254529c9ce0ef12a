apiVersion: v1
kind: Service
metadata:
  {{- include "operator.metadata" . | nindent 2 }}
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    {{- include "operator.selectorLabels" . | nindent 4 }}
  ports:
    - name: queue
      port: {{ .Values.port }}
      targetPort: queue
    {{- if .Values.metrics.enabled }}
    - name: metrics
      port: {{ .Values.metrics.port }}
      targetPort: metrics
    {{- end }}
