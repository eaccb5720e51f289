# Writes streams, writers and pumps. It cannot read servers, whose inline options may hold a password, nor write
# ConfigMaps, from which a server may take its address.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: pumphouse-developer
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
