# docs/monitoring.md says what to do about each.
groups:
  - name: pumphouse-operator
    rules:
      - alert: PumphouseOperatorDown
        expr: absent(pumphouse_operator_leader == 1)
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: No operator leads. Pumps run on, but edits wait and status is stale.
      - alert: PumphousePlanningFails
        expr: sum(increase(pumphouse_operator_planning_failures_total[5m])) > 0
        for: 10m
        labels: {severity: critical}
        annotations:
          summary: The operator cannot plan, so no edit takes effect.
      - alert: PumphouseStatusWritesFail
        expr: sum(increase(pumphouse_operator_status_writes_total{result="failed"}[5m])) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: The operator cannot write status.

  - name: pumphouse-resources
    rules:
      - alert: PumphouseFailed
        expr: max by (kind, resource_namespace, resource_name, reason) (pumphouse_resource_status{phase="Failed"})
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.kind }} {{ $labels.resource_namespace }}/{{ $labels.resource_name }} has failed: {{ $labels.reason }}."
      - alert: PumphouseStalled
        expr: max by (kind, resource_namespace, resource_name, reason) (pumphouse_resource_status{condition="Stalled", phase!="Failed"})
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.kind }} {{ $labels.resource_namespace }}/{{ $labels.resource_name }} is not run as written: {{ $labels.reason }}."
      # Without the reason, so that trouble whose reason keeps changing still adds up.
      - alert: PumphouseNotReady
        expr: |
          max by (kind, resource_namespace, resource_name) (pumphouse_resource_status{condition!="Ready"})
            unless on (kind, resource_namespace, resource_name) ALERTS{alertname=~"PumphouseFailed|PumphouseStalled", alertstate="firing"}
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.kind }} {{ $labels.resource_namespace }}/{{ $labels.resource_name }} has not been Ready for 15 minutes."

  - name: pumphouse-pumps
    rules:
      - alert: PumphouseLagging
        expr: max by (kind, resource_namespace, resource_name) (pumphouse_lag_seconds) > 300
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.kind }} {{ $labels.resource_namespace }}/{{ $labels.resource_name }} is {{ $value | humanizeDuration }} behind its source."
      - alert: PumphouseWatermarkStuck
        expr: |
          max by (kind, resource_namespace, resource_name) (
            changes(pumphouse_watermark_timestamp_seconds[10m]) == 0 and increase(pumphouse_rows_in_total[10m]) > 0
          )
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.kind }} {{ $labels.resource_namespace }}/{{ $labels.resource_name }} reads rows, but its time stands still, so no window closes."
      - alert: PumphouseDeadLetters
        expr: max by (kind, resource_namespace, resource_name) (pumphouse_dead_letters) > 0
        for: 5m
        labels: {severity: info}
        annotations:
          summary: "{{ $labels.kind }} {{ $labels.resource_namespace }}/{{ $labels.resource_name }} keeps {{ $value }} dead letters."
      - alert: PumphouseDeadLettersNearlyFull
        expr: |
          max by (kind, resource_namespace, resource_name) (
            pumphouse_dead_letter_bytes / on (job, instance) group_left pumphouse_dead_letter_limit_bytes
          ) > 0.8
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.kind }} {{ $labels.resource_namespace }}/{{ $labels.resource_name }} will stop when its dead letters fill their store."
      - alert: PumphouseBacklogNearlyFull
        expr: |
          max by (kind, resource_namespace, resource_name) (
            pumphouse_backlog_bytes / on (job, instance) group_left pumphouse_backlog_limit_bytes
          ) > 0.8
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.kind }} {{ $labels.resource_namespace }}/{{ $labels.resource_name }} will hold up its feeders when its spool is full."
      - alert: PumphousePipelineRestarting
        expr: max by (kind, resource_namespace, resource_name) (increase(pumphouse_pipeline_restarts_total[15m])) > 3
        labels: {severity: warning}
        annotations:
          summary: "The pipeline of {{ $labels.kind }} {{ $labels.resource_namespace }}/{{ $labels.resource_name }} keeps failing."

  - name: pumphouse-pods
    rules:
      - alert: PumphouseVolumeNearlyFull
        expr: max by (kind, resource_namespace, resource_name) (pumphouse_volume_free_bytes / pumphouse_volume_size_bytes) < 0.1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "Less than a tenth is left of the volume of {{ $labels.kind }} {{ $labels.resource_namespace }}/{{ $labels.resource_name }}."
      - alert: PumphousePodRestarting
        expr: max by (namespace, pod) (changes(process_start_time_seconds{job=~"pumphouse-.+"}[30m])) > 2
        labels: {severity: warning}
        annotations:
          summary: "The pod {{ $labels.namespace }}/{{ $labels.pod }} keeps restarting."
      - alert: PumphousePodNotScraped
        expr: max by (namespace, pod) (up{job=~"pumphouse-.+"}) == 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "Prometheus cannot scrape the pod {{ $labels.namespace }}/{{ $labels.pod }}, so its other alerts cannot fire."
