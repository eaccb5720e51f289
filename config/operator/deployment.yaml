apiVersion: apps/v1
kind: Deployment
metadata:
  name: pumphouse-operator
  labels:
    app.kubernetes.io/name: pumphouse-operator
spec:
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: pumphouse-operator
  template:
    metadata:
      labels:
        # Each runtime's NetworkPolicy admits the operator by this label.
        app.kubernetes.io/name: pumphouse-operator
    spec:
      serviceAccountName: pumphouse-operator
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: operator
          image: pumphouse.local/pumphouse-operator:unset
          imagePullPolicy: IfNotPresent
          envFrom:
            - configMapRef: {name: pumphouse-settings}
          ports:
            - {name: health, containerPort: 8080}
          startupProbe:
            httpGet: {path: /q/health/live, port: health}
            periodSeconds: 1
            timeoutSeconds: 5
            failureThreshold: 180
          livenessProbe:
            httpGet: {path: /q/health/live, port: health}
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: {path: /q/health/ready, port: health}
            periodSeconds: 5
            timeoutSeconds: 5
          resources:
            requests: {cpu: 100m, memory: 320Mi}
            limits: {memory: 768Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: tmp
          emptyDir: {}
