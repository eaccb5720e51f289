{{/* On everything that uninstalling removes, and on nothing else. Runtimes' NetworkPolicies admit the operator's pods by it. */}}
{{- define "pumphouse.labels" -}}
{app.kubernetes.io/name: pumphouse-operator}
{{- end }}

{{- define "pumphouse.kinds" -}}
[foreignservers, foreignstreams, pumps, sinkwriters, pumpruntimes]
{{- end }}

{{/* A role and its binding to the operator. Takes root, name and rules; without a namespace both are cluster-wide. */}}
{{- define "pumphouse.grant" -}}
{{- $kind := empty .namespace | ternary "ClusterRole" "Role" }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}
metadata:
  name: {{ .name }}
  {{- with .namespace }}
  namespace: {{ quote . }}
  {{- end }}
  labels: {{ include "pumphouse.labels" . }}
rules:
{{- include .rules .root }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}Binding
metadata:
  name: {{ .name }}
  {{- with .namespace }}
  namespace: {{ quote . }}
  {{- end }}
  labels: {{ include "pumphouse.labels" . }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: {{ $kind }}, name: {{ .name }}}
subjects:
  - {kind: ServiceAccount, name: pumphouse-operator, namespace: {{ quote .root.Release.Namespace }}}
{{- end }}

{{/* Takes a list of the root and further labels. */}}
{{- define "pumphouse.monitoringMetadata" }}
  {{- $root := first . }}
  namespace: {{ quote $root.Release.Namespace }}
  labels: {{ merge (include "pumphouse.labels" $root | fromYaml) $root.Values.monitoring.labels (last .) | toJson }}
{{- end }}
