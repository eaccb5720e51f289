{{- define "pumphouse.webhookRules" }}
  # It fills in the caBundle and the path.
  - apiGroups: [admissionregistration.k8s.io]
    resources: [validatingwebhookconfigurations]
    resourceNames: [{{ quote .Values.webhook.name }}]
    verbs: [get, update, patch]
{{- end }}

{{- if .Values.webhook.enabled -}}
apiVersion: v1
kind: Service
metadata:
  name: pumphouse-webhook
  namespace: {{ quote .Release.Namespace }}
  labels: {{ include "pumphouse.labels" . }}
spec:
  selector: {{ include "pumphouse.labels" . }}
  ports:
    - {name: webhook, port: 443, targetPort: webhook, protocol: TCP}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: {{ quote .Values.webhook.name }}
  labels: {{ include "pumphouse.labels" . }}
webhooks:
  - name: validate.pumphouse.io
    admissionReviewVersions: [v1]
    # The operator adds a caBundle and a path. Set here, either would be drift.
    clientConfig:
      service: {name: pumphouse-webhook, namespace: {{ quote .Release.Namespace }}, port: 443}
    # While the operator is down, applying still works, and errors show in status later.
    failurePolicy: Ignore
    sideEffects: None
    timeoutSeconds: {{ .Values.webhook.timeoutSeconds }}
    {{- with .Values.watchNamespaces }}
    namespaceSelector:
      matchExpressions:
        - {key: kubernetes.io/metadata.name, operator: In, values: {{ toJson . }}}
    {{- end }}
    rules:
      - apiGroups: [pumphouse.io]
        apiVersions: [v1alpha1]
        operations: [CREATE, UPDATE]
        resources: {{ include "pumphouse.kinds" . }}
        scope: Namespaced
{{- include "pumphouse.grant" (dict "root" . "name" (print .Values.webhook.name "-webhook") "rules" "pumphouse.webhookRules") }}
{{- end }}
