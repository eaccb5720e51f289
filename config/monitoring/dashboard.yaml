# Generated from config/chart by: make generate
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: pumphouse-dashboard
  namespace: "pumphouse-system"
  labels: {"app.kubernetes.io/name":"pumphouse-operator","grafana_dashboard":"1"}
data:
  pumphouse.json: |
    {
      "uid": "pumphouse",
      "title": "Pumphouse",
      "schemaVersion": 39,
      "refresh": "30s",
      "time": {"from": "now-1h", "to": "now"},
      "templating": {"list": [
        {"name": "datasource", "type": "datasource", "query": "prometheus"},
        {"name": "namespace", "type": "query", "datasource": {"type": "prometheus", "uid": "${datasource}"}, "query": "label_values(pumphouse_resource_status, resource_namespace)", "refresh": 2, "sort": 1, "multi": true, "includeAll": true, "allValue": ".*", "current": {"text": "All", "value": "$__all"}},
        {"name": "name", "type": "query", "datasource": {"type": "prometheus", "uid": "${datasource}"}, "query": "label_values(pumphouse_resource_status{kind=~\"Pump|SinkWriter\", resource_namespace=~\"$namespace\"}, resource_name)", "refresh": 2, "sort": 1, "multi": true, "includeAll": true, "allValue": ".*", "current": {"text": "All", "value": "$__all"}}
      ]},
      "panels": [
        {"id": 1, "type": "row", "title": "Status", "gridPos": {"x": 0, "y": 0, "w": 24, "h": 1}},
        {"id": 2, "type": "stat", "title": "Pumps and writers", "gridPos": {"x": 0, "y": 1, "w": 8, "h": 8},
         "datasource": {"type": "prometheus", "uid": "${datasource}"}, "fieldConfig": {"defaults": {"unit": "none"}, "overrides": []}, "options": {"textMode": "value_and_name", "colorMode": "none"},
         "targets": [{"refId": "A", "expr": "count by (phase) (pumphouse_resource_status{kind=~\"Pump|SinkWriter\", resource_namespace=~\"$namespace\", resource_name=~\"$name\"})", "legendFormat": "{{phase}}", "instant": true}]},
        {"id": 3, "type": "table", "title": "Not Ready", "gridPos": {"x": 8, "y": 1, "w": 16, "h": 8},
         "datasource": {"type": "prometheus", "uid": "${datasource}"}, "fieldConfig": {"defaults": {"unit": "none"}, "overrides": []}, "transformations": [{"id": "organize", "options": {"excludeByName": {"Time": true, "Value": true}}}],
         "targets": [{"refId": "A", "expr": "max by (kind, resource_namespace, resource_name, phase, reason) (pumphouse_resource_status{condition!=\"Ready\", resource_namespace=~\"$namespace\", resource_name=~\"$name\"})", "format": "table", "instant": true}]},
        {"id": 4, "type": "row", "title": "Pumps and writers: the highest 20", "gridPos": {"x": 0, "y": 9, "w": 24, "h": 1}},
        {"id": 5, "type": "timeseries", "title": "Rows read", "gridPos": {"x": 0, "y": 10, "w": 8, "h": 8},
         "datasource": {"type": "prometheus", "uid": "${datasource}"}, "fieldConfig": {"defaults": {"unit": "rowsps"}, "overrides": []},
         "targets": [{"refId": "A", "expr": "topk(20, sum by (kind, resource_namespace, resource_name) (rate(pumphouse_rows_in_total{resource_namespace=~\"$namespace\", resource_name=~\"$name\"}[$__rate_interval])))", "legendFormat": "{{kind}} {{resource_namespace}}/{{resource_name}}"}]},
        {"id": 6, "type": "timeseries", "title": "Rows inserted or delivered", "gridPos": {"x": 8, "y": 10, "w": 8, "h": 8},
         "datasource": {"type": "prometheus", "uid": "${datasource}"}, "fieldConfig": {"defaults": {"unit": "rowsps"}, "overrides": []},
         "targets": [{"refId": "A", "expr": "topk(20, sum by (kind, resource_namespace, resource_name) (rate(pumphouse_rows_out_total{resource_namespace=~\"$namespace\", resource_name=~\"$name\"}[$__rate_interval])))", "legendFormat": "{{kind}} {{resource_namespace}}/{{resource_name}}"}]},
        {"id": 7, "type": "timeseries", "title": "Lag", "gridPos": {"x": 16, "y": 10, "w": 8, "h": 8},
         "datasource": {"type": "prometheus", "uid": "${datasource}"}, "fieldConfig": {"defaults": {"unit": "s"}, "overrides": []},
         "targets": [{"refId": "A", "expr": "topk(20, max by (kind, resource_namespace, resource_name) (pumphouse_lag_seconds{resource_namespace=~\"$namespace\", resource_name=~\"$name\"}))", "legendFormat": "{{kind}} {{resource_namespace}}/{{resource_name}}"}]},
        {"id": 8, "type": "timeseries", "title": "Age of the watermark", "gridPos": {"x": 0, "y": 18, "w": 8, "h": 8},
         "datasource": {"type": "prometheus", "uid": "${datasource}"}, "fieldConfig": {"defaults": {"unit": "s"}, "overrides": []},
         "targets": [{"refId": "A", "expr": "topk(20, time() - max by (kind, resource_namespace, resource_name) (pumphouse_watermark_timestamp_seconds{resource_namespace=~\"$namespace\", resource_name=~\"$name\"}))", "legendFormat": "{{kind}} {{resource_namespace}}/{{resource_name}}"}]},
        {"id": 9, "type": "timeseries", "title": "Bad rows", "gridPos": {"x": 8, "y": 18, "w": 8, "h": 8},
         "datasource": {"type": "prometheus", "uid": "${datasource}"}, "fieldConfig": {"defaults": {"unit": "rowsps"}, "overrides": []},
         "targets": [{"refId": "A", "expr": "topk(20, sum by (kind, resource_namespace, resource_name) (rate(pumphouse_bad_rows_total{resource_namespace=~\"$namespace\", resource_name=~\"$name\"}[$__rate_interval])))", "legendFormat": "{{kind}} {{resource_namespace}}/{{resource_name}}"}]},
        {"id": 10, "type": "timeseries", "title": "Dead letters, of their limit", "gridPos": {"x": 16, "y": 18, "w": 8, "h": 8},
         "datasource": {"type": "prometheus", "uid": "${datasource}"}, "fieldConfig": {"defaults": {"unit": "percentunit"}, "overrides": []},
         "targets": [{"refId": "A", "expr": "topk(20, max by (kind, resource_namespace, resource_name) (pumphouse_dead_letter_bytes{resource_namespace=~\"$namespace\", resource_name=~\"$name\"} / on (job, instance) group_left pumphouse_dead_letter_limit_bytes))", "legendFormat": "{{kind}} {{resource_namespace}}/{{resource_name}}"}]},
        {"id": 11, "type": "timeseries", "title": "Backlog, of its limit", "gridPos": {"x": 0, "y": 26, "w": 8, "h": 8},
         "datasource": {"type": "prometheus", "uid": "${datasource}"}, "fieldConfig": {"defaults": {"unit": "percentunit"}, "overrides": []},
         "targets": [{"refId": "A", "expr": "topk(20, max by (kind, resource_namespace, resource_name) (pumphouse_backlog_bytes{resource_namespace=~\"$namespace\", resource_name=~\"$name\"} / on (job, instance) group_left pumphouse_backlog_limit_bytes))", "legendFormat": "{{kind}} {{resource_namespace}}/{{resource_name}}"}]},
        {"id": 12, "type": "timeseries", "title": "Time of a checkpoint", "gridPos": {"x": 8, "y": 26, "w": 8, "h": 8},
         "datasource": {"type": "prometheus", "uid": "${datasource}"}, "fieldConfig": {"defaults": {"unit": "s"}, "overrides": []},
         "targets": [{"refId": "A", "expr": "topk(20, sum by (kind, resource_namespace, resource_name) (rate(pumphouse_checkpoint_seconds_total{resource_namespace=~\"$namespace\", resource_name=~\"$name\"}[$__rate_interval])) / (sum by (kind, resource_namespace, resource_name) (rate(pumphouse_checkpoints_total{resource_namespace=~\"$namespace\", resource_name=~\"$name\"}[$__rate_interval])) > 0))", "legendFormat": "{{kind}} {{resource_namespace}}/{{resource_name}}"}]},
        {"id": 13, "type": "timeseries", "title": "Pipeline restarts in 15 minutes", "gridPos": {"x": 16, "y": 26, "w": 8, "h": 8},
         "datasource": {"type": "prometheus", "uid": "${datasource}"}, "fieldConfig": {"defaults": {"unit": "none"}, "overrides": []},
         "targets": [{"refId": "A", "expr": "topk(20, sum by (kind, resource_namespace, resource_name) (increase(pumphouse_pipeline_restarts_total{resource_namespace=~\"$namespace\", resource_name=~\"$name\"}[15m])))", "legendFormat": "{{kind}} {{resource_namespace}}/{{resource_name}}"}]},
        {"id": 14, "type": "timeseries", "title": "Busy threads: near 100% is the bottleneck", "gridPos": {"x": 0, "y": 34, "w": 24, "h": 8},
         "datasource": {"type": "prometheus", "uid": "${datasource}"}, "fieldConfig": {"defaults": {"unit": "percentunit"}, "overrides": []},
         "targets": [{"refId": "A", "expr": "topk(20, sum by (kind, resource_namespace, resource_name, part, stream) (rate(pumphouse_busy_seconds_total{resource_namespace=~\"$namespace\", resource_name=~\"$name\"}[$__rate_interval])))", "legendFormat": "{{kind}} {{resource_namespace}}/{{resource_name}}: {{part}} {{stream}}"}]},
        {"id": 15, "type": "row", "title": "Pods", "gridPos": {"x": 0, "y": 42, "w": 24, "h": 1}},
        {"id": 16, "type": "timeseries", "title": "CPU cores", "gridPos": {"x": 0, "y": 43, "w": 6, "h": 8},
         "datasource": {"type": "prometheus", "uid": "${datasource}"}, "fieldConfig": {"defaults": {"unit": "none"}, "overrides": []},
         "targets": [{"refId": "A", "expr": "topk(20, sum by (namespace, pod) (rate(process_cpu_seconds_total{job=~\"pumphouse-.+\"}[$__rate_interval])))", "legendFormat": "{{namespace}}/{{pod}}"}]},
        {"id": 17, "type": "timeseries", "title": "Resident memory", "gridPos": {"x": 6, "y": 43, "w": 6, "h": 8},
         "datasource": {"type": "prometheus", "uid": "${datasource}"}, "fieldConfig": {"defaults": {"unit": "bytes"}, "overrides": []},
         "targets": [{"refId": "A", "expr": "topk(20, max by (namespace, pod) (process_resident_memory_bytes{job=~\"pumphouse-.+\"}))", "legendFormat": "{{namespace}}/{{pod}}"}]},
        {"id": 18, "type": "timeseries", "title": "Heap, of its limit", "gridPos": {"x": 12, "y": 43, "w": 6, "h": 8},
         "datasource": {"type": "prometheus", "uid": "${datasource}"}, "fieldConfig": {"defaults": {"unit": "percentunit"}, "overrides": []},
         "targets": [{"refId": "A", "expr": "topk(20, max by (namespace, pod) (jvm_memory_used_bytes{job=~\"pumphouse-.+\", area=\"heap\"} / jvm_memory_max_bytes))", "legendFormat": "{{namespace}}/{{pod}}"}]},
        {"id": 19, "type": "timeseries", "title": "Volume used", "gridPos": {"x": 18, "y": 43, "w": 6, "h": 8},
         "datasource": {"type": "prometheus", "uid": "${datasource}"}, "fieldConfig": {"defaults": {"unit": "percentunit"}, "overrides": []},
         "targets": [{"refId": "A", "expr": "topk(20, max by (kind, resource_namespace, resource_name) (1 - pumphouse_volume_free_bytes / pumphouse_volume_size_bytes))", "legendFormat": "{{kind}} {{resource_namespace}}/{{resource_name}}"}]},
        {"id": 20, "type": "row", "title": "Operator", "gridPos": {"x": 0, "y": 51, "w": 24, "h": 1}},
        {"id": 21, "type": "stat", "title": "Leaders", "gridPos": {"x": 0, "y": 52, "w": 3, "h": 8},
         "datasource": {"type": "prometheus", "uid": "${datasource}"}, "fieldConfig": {"defaults": {"unit": "none"}, "overrides": []}, "options": {"textMode": "value_and_name", "colorMode": "none"},
         "targets": [{"refId": "A", "expr": "sum(pumphouse_operator_leader)", "legendFormat": "leaders", "instant": true}]},
        {"id": 22, "type": "timeseries", "title": "Planning, 95th percentile", "gridPos": {"x": 3, "y": 52, "w": 7, "h": 8},
         "datasource": {"type": "prometheus", "uid": "${datasource}"}, "fieldConfig": {"defaults": {"unit": "s"}, "overrides": []},
         "targets": [{"refId": "A", "expr": "histogram_quantile(0.95, sum by (le) (rate(pumphouse_operator_planning_seconds_bucket[$__rate_interval])))", "legendFormat": "planning"}]},
        {"id": 23, "type": "timeseries", "title": "Status writes", "gridPos": {"x": 10, "y": 52, "w": 7, "h": 8},
         "datasource": {"type": "prometheus", "uid": "${datasource}"}, "fieldConfig": {"defaults": {"unit": "wps"}, "overrides": []},
         "targets": [{"refId": "A", "expr": "sum by (result) (rate(pumphouse_operator_status_writes_total[$__rate_interval]))", "legendFormat": "{{result}}"}]},
        {"id": 24, "type": "timeseries", "title": "Webhook decisions", "gridPos": {"x": 17, "y": 52, "w": 7, "h": 8},
         "datasource": {"type": "prometheus", "uid": "${datasource}"}, "fieldConfig": {"defaults": {"unit": "reqps"}, "overrides": []},
         "targets": [{"refId": "A", "expr": "sum by (decision) (rate(pumphouse_operator_admissions_total[$__rate_interval]))", "legendFormat": "{{decision}}"}]}
      ]
    }
