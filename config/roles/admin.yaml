# Writes every kind. A server may read any Secret of its namespace, so give this only to those who may read them too.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: pumphouse-admin
  labels:
    rbac.authorization.k8s.io/aggregate-to-admin: "true"
rules:
  - apiGroups: [pumphouse.io]
    resources: [foreignservers, foreignstreams, pumps, sinkwriters, pumpruntimes, pumpruntimes/scale]
    verbs: [get, list, watch, create, update, patch, delete, deletecollection]
  - apiGroups: ["", events.k8s.io]
    resources: [events]
    verbs: [get, list, watch]
