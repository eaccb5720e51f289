# The same targets and labels as the PodMonitors give, for a Prometheus that has no operator. It must be allowed to list and watch pods.
rule_files: [../chart/monitoring/alerts.yaml]
scrape_configs:
  - job_name: pumphouse
    kubernetes_sd_configs:
      - role: pod
    relabel_configs:
      - source_labels: [__meta_kubernetes_pod_label_app_kubernetes_io_name, __meta_kubernetes_pod_container_port_name]
        regex: pumphouse-operator;health|pumphouse-(runtime|worker);metrics
        action: keep
      - {source_labels: [__meta_kubernetes_pod_label_app_kubernetes_io_name], target_label: job}
      - {source_labels: [__meta_kubernetes_namespace], target_label: namespace}
      - {source_labels: [__meta_kubernetes_pod_name], target_label: pod}
