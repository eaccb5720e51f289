# Installs Pumphouse. docs/install.md shows an overlay that sets the images.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - namespace.yaml
  - crds
  - roles
  - operator
