apiVersion: v1
kind: Namespace
metadata:
  name: pumphouse-system
  labels:
    pod-security.kubernetes.io/enforce: restricted
