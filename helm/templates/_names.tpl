{{/* Short enough for the suffix -metrics to fit a DNS label. */}}
{{- define "sudicka.name" -}}
{{- $name := ternary .Release.Name (printf "%s-sudicka" .Release.Name) (contains "sudicka" .Release.Name) -}}
{{- .Values.fullnameOverride | default $name | trunc 55 | trimSuffix "-" -}}
{{- end -}}

{{- define "sudicka.release" -}}
app.kubernetes.io/name: sudicka
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end -}}

{{- define "sudicka.selector" -}}
{{ include "sudicka.release" . }}
app.kubernetes.io/component: server
{{- end -}}

{{- define "sudicka.labels" -}}
{{ include "sudicka.release" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
helm.sh/chart: {{ printf "sudicka-%s" .Chart.Version | replace "+" "_" }}
{{- end -}}
