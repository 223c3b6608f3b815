image:
  # No image is published. Build deploy/Dockerfile, push it to a registry of yours, and name it here.
  repository: sudicka
  tag: ""  # the chart's appVersion
  digest: ""  # wins over the tag
  pullPolicy: IfNotPresent
imagePullSecrets: []

fullnameOverride: ""
replicas: 2  # ignored with autoscaling

# Each is a SUDICKA_* setting, which docs/deployment.md describes.
settings:
  workers: 1
  rateLimit: ""  # such as 600/minute, for each client on each replica
  trustedProxies: []  # the ingress controller's addresses, such as 10.244.0.0/16
  corsOrigins: ["*"]
  accessLog: false
  bodyTimeout: 5
  keepAlive: 75
  drain: 10
  shutdownTimeout: 10

# Naming a Secret makes every client need one of the keys that it holds, separated by commas or lines.
apiKeys:
  existingSecret: ""
  key: api-keys

# For one worker, which can use one core.
resources:
  requests: {cpu: 250m, memory: 192Mi}
  limits: {memory: 512Mi}

podAnnotations: {}
podLabels: {}
priorityClassName: ""
nodeSelector: {}
tolerations: []
affinity: {}
# Replicas are spread over each of these where they can be.
spreadOver: [kubernetes.io/hostname, topology.kubernetes.io/zone]

podSecurityContext:
  runAsNonRoot: true
  runAsUser: 10001
  runAsGroup: 10001
  seccompProfile: {type: RuntimeDefault}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}

service:
  type: ClusterIP
  port: 80
  annotations: {}

disruptionBudget:
  enabled: true
  maxUnavailable: 1

autoscaling:
  enabled: false
  minReplicas: 2
  maxReplicas: 10
  cpuUtilization: 200  # percent of the CPU request: half a core

ingress:
  enabled: false
  className: ""
  host: ""
  tlsSecret: ""
  annotations: {}

httpRoute:
  enabled: false
  parentRefs: []  # such as [{name: public, namespace: gateways}]
  hostnames: []
  annotations: {}

# Forbids all traffic out, and lets in only what is listed.
networkPolicy:
  enabled: false
  apiFrom: []  # NetworkPolicy peers; with none, anyone
  metricsFrom:
    - namespaceSelector: {}

# These two need the Prometheus Operator. Their labels are what your Prometheus selects by.
serviceMonitor:
  enabled: false
  interval: 30s
  labels: {}
prometheusRule:
  enabled: false
  labels: {}
