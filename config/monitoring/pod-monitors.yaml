# Generated from config/chart by: make generate
---
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  name: pumphouse-operator
  namespace: "pumphouse-system"
  labels: {"app.kubernetes.io/name":"pumphouse-operator"}
spec:
  jobLabel: app.kubernetes.io/name
  selector:
    matchLabels: {app.kubernetes.io/name: pumphouse-operator}
  podMetricsEndpoints:
    - {port: health, path: /metrics}
---
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  name: pumphouse-runtimes
  namespace: "pumphouse-system"
  labels: {"app.kubernetes.io/name":"pumphouse-operator"}
spec:
  jobLabel: app.kubernetes.io/name
  namespaceSelector: {any: true}
  selector:
    matchExpressions:
      - {key: app.kubernetes.io/name, operator: In, values: [pumphouse-runtime, pumphouse-worker]}
  podMetricsEndpoints:
    - {port: metrics, path: /metrics}
