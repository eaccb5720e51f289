apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - pipeline.yaml
components:
  - ../../../component
configMapGenerator:
  - name: limits
    literals: [highest_bar=6.5]
  - name: archive
    literals: [DIRECTORY=alerts, FORMATTER=json]
