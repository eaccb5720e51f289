{{- /* They outlast the release, as do the resources that their holders must be able to read and delete. */}}
{{- if .Values.userRoles.install -}}
# Writes every kind. A server may read any Secret of its namespace, so give this only to those who may read them too.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: pumphouse-admin
  labels:
    rbac.authorization.k8s.io/aggregate-to-admin: "true"
  annotations: {helm.sh/resource-policy: keep}
rules:
  - apiGroups: [pumphouse.io]
    resources: [foreignservers, foreignstreams, pumps, sinkwriters, pumpruntimes, pumpruntimes/scale]
    verbs: [get, list, watch, create, update, patch, delete, deletecollection]
  - apiGroups: ["", events.k8s.io]
    resources: [events]
    verbs: [get, list, watch]
---
# Writes streams, writers and pumps. It cannot read servers, whose inline options may hold a password, nor write
# ConfigMaps, from which a server may take its address.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: pumphouse-developer
  annotations: {helm.sh/resource-policy: keep}
rules:
  - apiGroups: [pumphouse.io]
    resources: [foreignstreams, pumps, sinkwriters]
    verbs: [get, list, watch, create, update, patch, delete, deletecollection]
  - apiGroups: [pumphouse.io]
    resources: [pumpruntimes]
    verbs: [get, list, watch]
  - apiGroups: ["", events.k8s.io]
    resources: [events]
    verbs: [get, list, watch]
{{- end }}
