{{- with .Values.prometheusRule }}
{{- if .enabled }}
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: {{ include "sudicka.name" $ }}
  namespace: {{ $.Release.Namespace | quote }}
  labels: {{- merge (include "sudicka.labels" $ | fromYaml) .labels | toYaml | nindent 4 }}
{{- $ours := printf `job="%s-metrics", namespace=%q` (include "sudicka.name" $) $.Release.Namespace }}
spec: {{- $.Files.Get "alerts.yaml" | replace `job="sudicka"` $ours | nindent 2 }}
{{- end }}
{{- end }}
