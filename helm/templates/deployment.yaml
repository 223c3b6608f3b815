apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ include "sudicka.name" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "sudicka.labels" . | nindent 4 }}
spec:
  {{- if not .Values.autoscaling.enabled }}
  replicas: {{ .Values.replicas }}
  {{- end }}
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 25%}
  selector:
    matchLabels: {{- include "sudicka.selector" . | nindent 6 }}
  template:
    metadata:
      labels:
        {{- merge (include "sudicka.selector" . | fromYaml) (include "sudicka.labels" . | fromYaml) .Values.podLabels | toYaml | nindent 8 }}
      {{- with .Values.podAnnotations }}
      annotations: {{- toYaml . | nindent 8 }}
      {{- end }}
    spec:
      {{- include "sudicka.pod" . | nindent 6 }}
      terminationGracePeriodSeconds: {{ add .Values.settings.drain .Values.settings.shutdownTimeout 5 }}
      {{- with .Values.affinity }}
      affinity: {{- toYaml . | nindent 8 }}
      {{- end }}
      {{- with .Values.spreadOver }}
      topologySpreadConstraints:
        {{- range . }}
        - topologyKey: {{ quote . }}
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          matchLabelKeys: [pod-template-hash]
          labelSelector:
            matchLabels: {{- include "sudicka.selector" $ | nindent 14 }}
        {{- end }}
      {{- end }}
      containers:
        - name: sudicka
          {{- include "sudicka.container" . | nindent 10 }}
          ports:
            - {name: http, containerPort: 8000}
            - {name: metrics, containerPort: 9000}
          env:
            - {name: SUDICKA_HOST, value: "::"}
            - {name: SUDICKA_PORT, value: "8000"}
            - {name: SUDICKA_METRICS_PORT, value: "9000"}
            {{- range $name, $value := .Values.settings }}
            - name: SUDICKA_{{ snakecase $name | upper }}
              value: {{ join "," $value | quote }}
            {{- end }}
            {{- include "sudicka.keys" . | nindent 12 }}
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 60
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 5
            timeoutSeconds: 3
            failureThreshold: 2
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 3
