apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: pumphouse-system
resources:
  - namespace.yaml
  - rbac.yaml
  - deployment.yaml
configMapGenerator:
  - name: pumphouse-settings
    literals:
      - PUMPHOUSE_RUNTIME_IMAGE=pumphouse.local/pumphouse-runtime:unset
      - PUMPHOUSE_FULL_RUNTIME_IMAGE=pumphouse.local/pumphouse-runtime-full:unset
      - PUMPHOUSE_RUNTIME_PULL_POLICY=IfNotPresent
      - QUARKUS_LOG_LEVEL=INFO
