apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - foreignservers.yaml
  - foreignstreams.yaml
  - pumpruntimes.yaml
  - pumps.yaml
  - sinkwriters.yaml
