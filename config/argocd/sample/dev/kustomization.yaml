# A low limit, so that test readings raise alerts.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: alerts-dev
resources:
  - ../base
configMapGenerator:
  - name: limits
    behavior: merge
    literals: [highest_bar=1]
