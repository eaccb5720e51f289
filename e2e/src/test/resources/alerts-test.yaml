# For `promtool test rules`. Each alert fires for what is bad, and not for what is good.
rule_files: [../../../../config/chart/monitoring/alerts.yaml]
tests:
  - name: one that only stands by is no leader
    interval: 1m
    input_series:
      - {series: 'pumphouse_operator_leader{instance="a"}', values: 1x10 stale}
      - {series: 'pumphouse_operator_leader{instance="b"}', values: 0x30}
    alert_rule_test:
      - {alertname: PumphouseOperatorDown, eval_time: 10m, exp_alerts: []}
      - alertname: PumphouseOperatorDown
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations: {summary: "No operator leads. Pumps run on, but edits wait and status is stale."}
  - name: failures that last
    interval: 1m
    input_series:
      - {series: 'pumphouse_operator_planning_failures_total', values: 0 1x19 2+12x30}
      - {series: 'pumphouse_operator_status_writes_total{result="failed"}', values: 0x20 1+1x30}
      - {series: 'pumphouse_operator_status_writes_total{result="outdated"}', values: 0+5x50}
    alert_rule_test:
      - {alertname: PumphousePlanningFails, eval_time: 15m, exp_alerts: []}
      - {alertname: PumphouseStatusWritesFail, eval_time: 20m, exp_alerts: []}
      - alertname: PumphousePlanningFails
        eval_time: 40m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations: {summary: "The operator cannot plan, so no edit takes effect."}
      - alertname: PumphouseStatusWritesFail
        eval_time: 40m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: "The operator cannot write status."}
  - name: each resource in trouble has one alert
    interval: 1m
    input_series:
      - {series: 'pumphouse_resource_status{kind="Pump", resource_namespace="shop", resource_name="good", phase="Stopped", condition="Ready", reason="Stopped"}', values: 1x30}
      - {series: 'pumphouse_resource_status{kind="Pump", resource_namespace="shop", resource_name="lost", phase="Failed", condition="Stalled", reason="StateLost"}', values: 1x30}
      - {series: 'pumphouse_resource_status{kind="Pump", resource_namespace="shop", resource_name="invalid", phase="Invalid", condition="Stalled", reason="InvalidSql"}', values: 1x30}
      - {series: 'pumphouse_resource_status{kind="Pump", resource_namespace="shop", resource_name="held", phase="Running", condition="Stalled", reason="StateWouldBeLost"}', values: 1x30}
      - {series: 'pumphouse_resource_status{kind="Pump", resource_namespace="shop", resource_name="podless", phase="Starting", condition="Reconciling", reason="ClaimPending"}', values: 1x9 stale}
      - {series: 'pumphouse_resource_status{kind="Pump", resource_namespace="shop", resource_name="podless", phase="Starting", condition="Reconciling", reason="Unschedulable"}', values: _x10 1x20}
    alert_rule_test:
      - alertname: PumphouseFailed
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: critical, kind: Pump, resource_namespace: shop, resource_name: lost, reason: StateLost}
            exp_annotations: {summary: "Pump shop/lost has failed: StateLost."}
      - alertname: PumphouseStalled
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning, kind: Pump, resource_namespace: shop, resource_name: invalid, reason: InvalidSql}
            exp_annotations: {summary: "Pump shop/invalid is not run as written: InvalidSql."}
          - exp_labels: {severity: warning, kind: Pump, resource_namespace: shop, resource_name: held, reason: StateWouldBeLost}
            exp_annotations: {summary: "Pump shop/held is not run as written: StateWouldBeLost."}
      - {alertname: PumphouseNotReady, eval_time: 10m, exp_alerts: []}
      - alertname: PumphouseNotReady
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning, kind: Pump, resource_namespace: shop, resource_name: podless}
            exp_annotations: {summary: "Pump shop/podless has not been Ready for 15 minutes."}
  - name: lag
    interval: 1m
    input_series:
      - {series: 'pumphouse_lag_seconds{kind="Pump", resource_namespace="shop", resource_name="bad", job="pumphouse-runtime", instance="a"}', values: 600x30}
      - {series: 'pumphouse_lag_seconds{kind="Pump", resource_namespace="shop", resource_name="catches-up", job="pumphouse-runtime", instance="a"}', values: 600-30x20}
    alert_rule_test:
      - alertname: PumphouseLagging
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning, kind: Pump, resource_namespace: shop, resource_name: bad}
            exp_annotations: {summary: "Pump shop/bad is 10m 0s behind its source."}
  - name: time stands still only while rows come
    interval: 1m
    input_series:
      - {series: 'pumphouse_watermark_timestamp_seconds{kind="Pump", resource_namespace="shop", resource_name="bad", job="pumphouse-runtime", instance="a"}', values: 5x40}
      - {series: 'pumphouse_rows_in_total{kind="Pump", resource_namespace="shop", resource_name="bad", job="pumphouse-runtime", instance="a"}', values: 0+9x40}
      - {series: 'pumphouse_watermark_timestamp_seconds{kind="Pump", resource_namespace="shop", resource_name="idle", job="pumphouse-runtime", instance="a"}', values: 5x40}
      - {series: 'pumphouse_rows_in_total{kind="Pump", resource_namespace="shop", resource_name="idle", job="pumphouse-runtime", instance="a"}', values: 9x40}
      - {series: 'pumphouse_watermark_timestamp_seconds{kind="Pump", resource_namespace="shop", resource_name="good", job="pumphouse-runtime", instance="a"}', values: 0+60x40}
      - {series: 'pumphouse_rows_in_total{kind="Pump", resource_namespace="shop", resource_name="good", job="pumphouse-runtime", instance="a"}', values: 0+9x40}
    alert_rule_test:
      - alertname: PumphouseWatermarkStuck
        eval_time: 30m
        exp_alerts:
          - exp_labels: {severity: warning, kind: Pump, resource_namespace: shop, resource_name: bad}
            exp_annotations: {summary: "Pump shop/bad reads rows, but its time stands still, so no window closes."}
  - name: limits are those of the pump's own runtime
    interval: 1m
    input_series:
      - {series: 'pumphouse_dead_letters{kind="Pump", resource_namespace="shop", resource_name="bad", job="pumphouse-runtime", instance="a"}', values: 3x10}
      - {series: 'pumphouse_dead_letters{kind="Pump", resource_namespace="shop", resource_name="good", job="pumphouse-runtime", instance="a"}', values: 0x10}
      - {series: 'pumphouse_dead_letter_bytes{kind="Pump", resource_namespace="shop", resource_name="bad", job="pumphouse-runtime", instance="a"}', values: 90x10}
      - {series: 'pumphouse_dead_letter_bytes{kind="Pump", resource_namespace="shop", resource_name="good", job="pumphouse-runtime", instance="a"}', values: 10x10}
      - {series: 'pumphouse_dead_letter_limit_bytes{kind="PumpRuntime", resource_namespace="shop", resource_name="default", job="pumphouse-runtime", instance="a"}', values: 100x10}
      - {series: 'pumphouse_dead_letter_limit_bytes{kind="PumpRuntime", resource_namespace="shop", resource_name="small", job="pumphouse-runtime", instance="b"}', values: 10x10}
      - {series: 'pumphouse_backlog_bytes{kind="Pump", resource_namespace="shop", resource_name="bad", job="pumphouse-runtime", instance="a"}', values: 900x10}
      - {series: 'pumphouse_backlog_bytes{kind="Pump", resource_namespace="shop", resource_name="good", job="pumphouse-runtime", instance="a"}', values: 100x10}
      - {series: 'pumphouse_backlog_limit_bytes{kind="PumpRuntime", resource_namespace="shop", resource_name="default", job="pumphouse-runtime", instance="a"}', values: 1000x10}
      - {series: 'pumphouse_backlog_limit_bytes{kind="PumpRuntime", resource_namespace="shop", resource_name="small", job="pumphouse-runtime", instance="b"}', values: 100x10}
      - {series: 'pumphouse_volume_size_bytes{kind="PumpRuntime", resource_namespace="shop", resource_name="default", job="pumphouse-runtime", instance="a"}', values: 100x10}
      - {series: 'pumphouse_volume_free_bytes{kind="PumpRuntime", resource_namespace="shop", resource_name="default", job="pumphouse-runtime", instance="a"}', values: 50x10}
      - {series: 'pumphouse_volume_size_bytes{kind="PumpRuntime", resource_namespace="shop", resource_name="small", job="pumphouse-runtime", instance="b"}', values: 100x10}
      - {series: 'pumphouse_volume_free_bytes{kind="PumpRuntime", resource_namespace="shop", resource_name="small", job="pumphouse-runtime", instance="b"}', values: 5x10}
    alert_rule_test:
      - alertname: PumphouseDeadLetters
        eval_time: 10m
        exp_alerts:
          - exp_labels: {severity: info, kind: Pump, resource_namespace: shop, resource_name: bad}
            exp_annotations: {summary: "Pump shop/bad keeps 3 dead letters."}
      - alertname: PumphouseDeadLettersNearlyFull
        eval_time: 10m
        exp_alerts:
          - exp_labels: {severity: warning, kind: Pump, resource_namespace: shop, resource_name: bad}
            exp_annotations: {summary: "Pump shop/bad will stop when its dead letters fill their store."}
      - alertname: PumphouseBacklogNearlyFull
        eval_time: 10m
        exp_alerts:
          - exp_labels: {severity: warning, kind: Pump, resource_namespace: shop, resource_name: bad}
            exp_annotations: {summary: "Pump shop/bad will hold up its feeders when its spool is full."}
      - alertname: PumphouseVolumeNearlyFull
        eval_time: 10m
        exp_alerts:
          - exp_labels: {severity: warning, kind: PumpRuntime, resource_namespace: shop, resource_name: small}
            exp_annotations: {summary: "Less than a tenth is left of the volume of PumpRuntime shop/small."}
  - name: restarts and scrapes
    interval: 1m
    input_series:
      - {series: 'pumphouse_pipeline_restarts_total{kind="Pump", resource_namespace="shop", resource_name="bad", job="pumphouse-runtime", instance="a"}', values: 0+1x20}
      - {series: 'pumphouse_pipeline_restarts_total{kind="Pump", resource_namespace="shop", resource_name="good", job="pumphouse-runtime", instance="a"}', values: 0x10 1x10}
      - {series: 'process_start_time_seconds{job="pumphouse-worker", namespace="shop", pod="bad"}', values: 1x4 2x4 3x4 4x5}
      - {series: 'process_start_time_seconds{job="pumphouse-worker", namespace="shop", pod="good"}', values: 1x10 2x10}
      - {series: 'up{job="pumphouse-worker", namespace="shop", pod="bad"}', values: 0x20}
      - {series: 'up{job="pumphouse-worker", namespace="shop", pod="good"}', values: 1x20}
      - {series: 'up{job="other", namespace="shop", pod="stranger"}', values: 0x20}
    alert_rule_test:
      - alertname: PumphousePipelineRestarting
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning, kind: Pump, resource_namespace: shop, resource_name: bad}
            exp_annotations: {summary: "The pipeline of Pump shop/bad keeps failing."}
      - alertname: PumphousePodRestarting
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning, namespace: shop, pod: bad}
            exp_annotations: {summary: "The pod shop/bad keeps restarting."}
      - alertname: PumphousePodNotScraped
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning, namespace: shop, pod: bad}
            exp_annotations: {summary: "Prometheus cannot scrape the pod shop/bad, so its other alerts cannot fire."}
