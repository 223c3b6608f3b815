{{- with .Values.networkPolicy }}
{{- if .enabled }}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: {{ include "sudicka.name" $ }}
  namespace: {{ $.Release.Namespace | quote }}
  labels: {{- include "sudicka.labels" $ | nindent 4 }}
spec:
  podSelector:
    matchLabels: {{- include "sudicka.selector" $ | nindent 6 }}
  # With no rule for it, Egress forbids everything: the service calls nobody.
  policyTypes: [Ingress, Egress]
  ingress:
    - ports: [{port: http}]
      {{- with .apiFrom }}
      from:
        {{- toYaml . | nindent 8 }}
        # The pod of `helm test`.
        - podSelector:
            matchLabels: {{- include "sudicka.release" $ | nindent 14 }}
      {{- end }}
    {{- with .metricsFrom }}
    - ports: [{port: metrics}]
      from: {{- toYaml . | nindent 8 }}
    {{- end }}
{{- end }}
{{- end }}
