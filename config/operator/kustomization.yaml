apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: pumphouse-system
resources:
  - operator.yaml
configMapGenerator:
  - name: pumphouse-settings
    envs: [settings.env]
    options:
      labels: {app.kubernetes.io/name: pumphouse-operator}
