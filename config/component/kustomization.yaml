# Makes Pumphouse's resources follow the names that configMapGenerator and secretGenerator give.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
configurations:
  - references.yaml
