{{- define "pumphouse.managingRules" }}
  # It reads specs and never changes one.
  - apiGroups: [pumphouse.io]
    resources: {{ include "pumphouse.kinds" . }}
    verbs: [list, watch]
  - apiGroups: [pumphouse.io]
    resources: [foreignservers/status, foreignstreams/status, pumps/status, sinkwriters/status, pumpruntimes/status]
    verbs: [update]
  # The runtime that a pump names is created if it is missing.
  - apiGroups: [pumphouse.io]
    resources: [pumpruntimes]
    verbs: [create]
  - apiGroups: [""]
    resources: [configmaps]
    verbs: [get, list, watch]
  # Options are read from Secrets, and plans and tokens are delivered in them.
  - apiGroups: [""]
    resources: [secrets]
    verbs: [get, list, watch, create, update, delete]
  # It can delete no claim.
  - apiGroups: [""]
    resources: [persistentvolumeclaims]
    verbs: [get, list, watch, create, update]
  - apiGroups: [apps]
    resources: [statefulsets]
    verbs: [get, list, watch, create, update]
  # Workers find their runtime's own pod through one. Each listener has one, which goes when it does.
  - apiGroups: [""]
    resources: [services]
    verbs: [get, list, watch, create, update, delete]
  - apiGroups: [networking.k8s.io]
    resources: [networkpolicies]
    verbs: [get, list, watch, create, update]
  # An annotation makes a pod's plan volume refresh at once.
  - apiGroups: [""]
    resources: [pods]
    verbs: [list, watch, patch]
  # Only events say why a mount fails or a pod is refused.
  - apiGroups: [""]
    resources: [events]
    verbs: [list, create]
{{- end }}

{{- define "pumphouse.leaseRules" }}
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [create]
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    resourceNames: [pumphouse-operator]
    verbs: [get, update, patch]
{{- end }}

{{- define "pumphouse.ownSecretRules" }}
  # The accepted specs, and the webhook's certificate.
  - apiGroups: [""]
    resources: [secrets]
    verbs: [get, list, watch, create, update, delete]
{{- end -}}

apiVersion: v1
kind: ServiceAccount
metadata:
  name: pumphouse-operator
  namespace: {{ quote .Release.Namespace }}
  labels: {{ include "pumphouse.labels" . }}
{{- include "pumphouse.grant" (dict "root" . "name" "pumphouse-leader-election" "namespace" .Release.Namespace "rules" "pumphouse.leaseRules") }}
{{- range .Values.watchNamespaces | default (list "") }}
{{- include "pumphouse.grant" (dict "root" $ "name" "pumphouse-operator" "namespace" . "rules" "pumphouse.managingRules") }}
{{- end }}
{{- if .Values.watchNamespaces }}
{{- include "pumphouse.grant" (dict "root" . "name" "pumphouse-own-secrets" "namespace" .Release.Namespace "rules" "pumphouse.ownSecretRules") }}
{{- end }}
