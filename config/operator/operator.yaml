# Generated from config/chart by: make generate
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: pumphouse-operator
  namespace: "pumphouse-system"
  labels: {app.kubernetes.io/name: pumphouse-operator}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: pumphouse-operator
  labels: {app.kubernetes.io/name: pumphouse-operator}
rules:
  # It reads specs and never changes one.
  - apiGroups: [pumphouse.io]
    resources: [foreignservers, foreignstreams, pumps, sinkwriters, pumpruntimes]
    verbs: [list, watch]
  - apiGroups: [pumphouse.io]
    resources: [foreignservers/status, foreignstreams/status, pumps/status, sinkwriters/status, pumpruntimes/status]
    verbs: [update]
  # The runtime that a pump names is created if it is missing.
  - apiGroups: [pumphouse.io]
    resources: [pumpruntimes]
    verbs: [create]
  - apiGroups: [""]
    resources: [configmaps]
    verbs: [get, list, watch]
  # Options are read from Secrets, and plans and tokens are delivered in them.
  - apiGroups: [""]
    resources: [secrets]
    verbs: [get, list, watch, create, update, delete]
  # It can delete no claim.
  - apiGroups: [""]
    resources: [persistentvolumeclaims]
    verbs: [get, list, watch, create, update]
  - apiGroups: [apps]
    resources: [statefulsets]
    verbs: [get, list, watch, create, update]
  # Workers find their runtime's own pod through one. Each listener has one, which goes when it does.
  - apiGroups: [""]
    resources: [services]
    verbs: [get, list, watch, create, update, delete]
  - apiGroups: [networking.k8s.io]
    resources: [networkpolicies]
    verbs: [get, list, watch, create, update]
  # An annotation makes a pod's plan volume refresh at once.
  - apiGroups: [""]
    resources: [pods]
    verbs: [list, watch, patch]
  # Only events say why a mount fails or a pod is refused.
  - apiGroups: [""]
    resources: [events]
    verbs: [list, create]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: pumphouse-operator
  labels: {app.kubernetes.io/name: pumphouse-operator}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: pumphouse-operator}
subjects:
  - {kind: ServiceAccount, name: pumphouse-operator, namespace: "pumphouse-system"}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: pumphouse-leader-election
  namespace: "pumphouse-system"
  labels: {app.kubernetes.io/name: pumphouse-operator}
rules:
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [create]
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    resourceNames: [pumphouse-operator]
    verbs: [get, update, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: pumphouse-leader-election
  namespace: "pumphouse-system"
  labels: {app.kubernetes.io/name: pumphouse-operator}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: pumphouse-leader-election}
subjects:
  - {kind: ServiceAccount, name: pumphouse-operator, namespace: "pumphouse-system"}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: pumphouse-webhook
  labels: {app.kubernetes.io/name: pumphouse-operator}
rules:
  # It fills in the caBundle and the path.
  - apiGroups: [admissionregistration.k8s.io]
    resources: [validatingwebhookconfigurations]
    resourceNames: ["pumphouse"]
    verbs: [get, update, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: pumphouse-webhook
  labels: {app.kubernetes.io/name: pumphouse-operator}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: pumphouse-webhook}
subjects:
  - {kind: ServiceAccount, name: pumphouse-operator, namespace: "pumphouse-system"}
---
apiVersion: v1
kind: Service
metadata:
  name: pumphouse-webhook
  namespace: "pumphouse-system"
  labels: {app.kubernetes.io/name: pumphouse-operator}
spec:
  selector: {app.kubernetes.io/name: pumphouse-operator}
  ports:
    - {name: webhook, port: 443, targetPort: webhook, protocol: TCP}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: "pumphouse"
  labels: {app.kubernetes.io/name: pumphouse-operator}
webhooks:
  - name: validate.pumphouse.io
    admissionReviewVersions: [v1]
    # The operator adds a caBundle and a path. Set here, either would be drift.
    clientConfig:
      service: {name: pumphouse-webhook, namespace: "pumphouse-system", port: 443}
    # While the operator is down, applying still works, and errors show in status later.
    failurePolicy: Ignore
    sideEffects: None
    timeoutSeconds: 5
    rules:
      - apiGroups: [pumphouse.io]
        apiVersions: [v1alpha1]
        operations: [CREATE, UPDATE]
        resources: [foreignservers, foreignstreams, pumps, sinkwriters, pumpruntimes]
        scope: Namespaced
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: pumphouse-operator
  namespace: "pumphouse-system"
  labels: {app.kubernetes.io/name: pumphouse-operator}
spec:
  replicas: 1
  selector:
    matchLabels: {app.kubernetes.io/name: pumphouse-operator}
  template:
    metadata:
      labels: {app.kubernetes.io/name: pumphouse-operator}
      annotations:
        # New settings make new pods.
        pumphouse.io/settings: "362ae40cd2e4b6ac"
    spec:
      serviceAccountName: pumphouse-operator
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: operator
          image: "pumphouse.local/pumphouse-operator:0.1.0"
          imagePullPolicy: IfNotPresent
          envFrom:
            - configMapRef: {name: pumphouse-settings}
          ports:
            - {name: health, containerPort: 8080}
            - {name: webhook, containerPort: 8443}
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
            limits:
              memory: 768Mi
            requests:
              cpu: 100m
              memory: 320Mi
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
