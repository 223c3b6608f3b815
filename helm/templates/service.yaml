apiVersion: v1
kind: Service
metadata:
  name: {{ include "sudicka.name" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "sudicka.labels" . | nindent 4 }}
  {{- with .Values.service.annotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  type: {{ .Values.service.type }}
  {{- if eq .Values.service.type "LoadBalancer" }}
  # Keeps each client's address, by which the rate limit counts.
  externalTrafficPolicy: Local
  {{- end }}
  selector: {{- include "sudicka.selector" . | nindent 4 }}
  ports:
    - {name: http, port: {{ .Values.service.port }}, targetPort: http}
---
# A Service of its own, so that exposing the API never exposes the metrics.
apiVersion: v1
kind: Service
metadata:
  name: {{ include "sudicka.name" . }}-metrics
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- include "sudicka.labels" . | nindent 4 }}
    app.kubernetes.io/component: metrics
spec:
  clusterIP: None
  selector: {{- include "sudicka.selector" . | nindent 4 }}
  ports:
    - {name: metrics, port: 9000, targetPort: metrics}
