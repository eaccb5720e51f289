# What `make demo` runs. On another cluster with a default StorageClass: kubectl apply -k samples/demo
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - runtime.yaml
  - pipeline.yaml
configMapGenerator:
  - name: demo-trips
    files: [trips/trips.csv]
    options: {disableNameSuffixHash: true}
