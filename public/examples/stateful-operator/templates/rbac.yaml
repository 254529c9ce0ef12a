{{- $role := ternary "ClusterRole" "Role" .Values.rbac.clusterWide -}}
apiVersion: v1
kind: ServiceAccount
metadata:
  {{- include "operator.metadata" . | nindent 2 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $role }}
metadata:
  name: {{ include "operator.name" . }}
  {{- if not .Values.rbac.clusterWide }}
  namespace: {{ .Release.Namespace | quote }}
  {{- end }}
  labels:
    {{- include "operator.labels" . | nindent 4 }}
rules:
  - apiGroups: [messaging.example.com]
    resources: [queues, queues/status]
    verbs: [get, list, watch, update, patch]
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [get, create, update]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $role }}Binding
metadata:
  name: {{ include "operator.name" . }}
  {{- if not .Values.rbac.clusterWide }}
  namespace: {{ .Release.Namespace | quote }}
  {{- end }}
  labels:
    {{- include "operator.labels" . | nindent 4 }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: {{ $role }}
  name: {{ include "operator.name" . }}
subjects:
  - kind: ServiceAccount
    name: {{ include "operator.name" . }}
    namespace: {{ .Release.Namespace | quote }}
