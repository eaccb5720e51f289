# `make images` writes these to images/target/values.yaml. The defaults are the names that `make images TAG=0.1.0` gives.
images:
  operator: pumphouse.local/pumphouse-operator:0.1.0
  runtime: pumphouse.local/pumphouse-runtime:0.1.0
  fullRuntime: pumphouse.local/pumphouse-runtime-full:0.1.0
  pullPolicy: IfNotPresent

# The namespaces to manage, with a Role in each. They must exist. Empty is the whole cluster.
watchNamespaces: []

# What every installation in a cluster shares. Turn both off for a second one. Uninstalling keeps them.
crds:
  install: true
userRoles:
  install: true

# Reports errors at `kubectl apply`. It needs one cluster-wide object, of this name.
webhook:
  enabled: true
  name: pumphouse
  timeoutSeconds: 5

# The first two need the Prometheus Operator's CRDs. The dashboard is a ConfigMap for Grafana's sidecar.
monitoring:
  podMonitors: false
  alerts: false
  dashboard: false
  # Those by which your Prometheus selects monitors and rules.
  labels: {}

logLevel: INFO
# For the operator and the runtimes' pods. False is plain text.
jsonLogs: true
# Further environment variables of the operator.
settings: {}

# The operator's pods. One leads and the others stand by. A PumpRuntime describes the pods that run pumps.
replicas: 1
resources:
  requests: {cpu: 100m, memory: 320Mi}
  limits: {memory: 768Mi}
imagePullSecrets: []
podAnnotations: {}
priorityClassName: ""
nodeSelector: {}
tolerations: []
affinity: {}
