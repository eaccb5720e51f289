{{- /* Helm never upgrades what is in a chart's crds folder, so they are templates. Each asks to be kept. */}}
{{- if .Values.crds.install }}
{{- range $path, $_ := .Files.Glob "definitions/*s.yaml" }}
---
{{ $.Files.Get $path }}
{{- end }}
{{- end }}
