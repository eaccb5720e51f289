{{- $settings := dict
  "PUMPHOUSE_RUNTIME_IMAGE" (trim .Values.images.runtime)
  "PUMPHOUSE_FULL_RUNTIME_IMAGE" (trim .Values.images.fullRuntime)
  "PUMPHOUSE_RUNTIME_PULL_POLICY" .Values.images.pullPolicy
  "PUMPHOUSE_WATCH_NAMESPACES" (join "," .Values.watchNamespaces)
  "PUMPHOUSE_WEBHOOK_CONFIGURATION" (.Values.webhook.enabled | ternary .Values.webhook.name "")
  "PUMPHOUSE_JSON_LOGS" .Values.jsonLogs
  "QUARKUS_LOG_LEVEL" .Values.logLevel
-}}
apiVersion: v1
kind: ConfigMap
metadata:
  name: pumphouse-settings
  namespace: {{ quote .Release.Namespace }}
  labels: {{ include "pumphouse.labels" . }}
data:
  {{- range $name, $value := mergeOverwrite $settings .Values.settings }}
  {{- /* A whole number from a file is a float, which quote alone would print as 1e+06. */}}
  {{ $name }}: {{ kindIs "string" $value | ternary $value (toJson $value) | quote }}
  {{- end }}
