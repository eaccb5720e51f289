{{- if .Values.monitoring.podMonitors -}}
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  name: pumphouse-operator
  {{- include "pumphouse.monitoringMetadata" (list . dict) }}
spec:
  jobLabel: app.kubernetes.io/name
  selector:
    matchLabels: {{ include "pumphouse.labels" . }}
  podMetricsEndpoints:
    - {port: health, path: /metrics}
---
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  name: pumphouse-runtimes
  {{- include "pumphouse.monitoringMetadata" (list . dict) }}
spec:
  jobLabel: app.kubernetes.io/name
  namespaceSelector: {{ with .Values.watchNamespaces }}{matchNames: {{ toJson . }}}{{ else }}{any: true}{{ end }}
  selector:
    matchExpressions:
      - {key: app.kubernetes.io/name, operator: In, values: [pumphouse-runtime, pumphouse-worker]}
  podMetricsEndpoints:
    - {port: metrics, path: /metrics}
{{- end }}
