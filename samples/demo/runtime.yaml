# A runtime needs writing only to change its defaults. This one mounts the input, and a claim for the output.
apiVersion: pumphouse.io/v1alpha1
kind: PumpRuntime
metadata:
  name: demo
spec:
  storage: {size: 2Gi}
  dataVolumes:
    - {name: results, claimName: demo-results, mountPath: /data}
    - {name: trips, configMapName: demo-trips, mountPath: /data/trips}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: demo-results
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests: {storage: 1Gi}
