apiVersion: v1
kind: Namespace
metadata:
  name: pumphouse-system
  labels:
    pod-security.kubernetes.io/enforce: restricted
  # It holds the last accepted spec of every resource.
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
