# One Application for each overlay. Set repoURL to your copy of this repository, then: kubectl apply -f applications.yaml
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: alerts-dev
  namespace: argocd
spec:
  project: default
  source:
    repoURL: https://git.example.com/team/pumphouse.git
    targetRevision: HEAD
    path: config/argocd/sample/dev
  destination:
    name: in-cluster
    namespace: alerts-dev
  syncPolicy:
    # With no selfHeal, the Stop action lasts until the next commit.
    automated: {prune: true}
    syncOptions:
      - CreateNamespace=true
      - SkipDryRunOnMissingResource=true
      # If an edit is held, the version that still runs needs its generated ConfigMaps.
      - PruneLast=true
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: alerts-prod
  namespace: argocd
spec:
  project: default
  source:
    repoURL: https://git.example.com/team/pumphouse.git
    targetRevision: HEAD
    path: config/argocd/sample/prod
  destination:
    name: in-cluster
    namespace: alerts-prod
  syncPolicy:
    automated: {prune: true, selfHeal: true}
    syncOptions:
      - CreateNamespace=true
      - SkipDryRunOnMissingResource=true
      # If an edit is held, the version that still runs needs its generated ConfigMaps.
      - PruneLast=true
