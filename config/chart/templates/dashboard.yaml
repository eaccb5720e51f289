{{- if .Values.monitoring.dashboard -}}
apiVersion: v1
kind: ConfigMap
metadata:
  name: pumphouse-dashboard
  {{- include "pumphouse.monitoringMetadata" (list . (dict "grafana_dashboard" "1")) }}
data:
  pumphouse.json: |
    {{- .Files.Get "monitoring/dashboard.json" | trim | nindent 4 }}
{{- end }}
