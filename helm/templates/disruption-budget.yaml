{{- with .Values.disruptionBudget }}
{{- if .enabled }}
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: {{ include "sudicka.name" $ }}
  namespace: {{ $.Release.Namespace | quote }}
  labels: {{- include "sudicka.labels" $ | nindent 4 }}
spec:
  maxUnavailable: {{ .maxUnavailable }}
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {{- include "sudicka.selector" $ | nindent 6 }}
{{- end }}
{{- end }}
