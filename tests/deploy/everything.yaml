# Values that turn on every part of the chart.
image: {repository: registry.example.com/sudicka, tag: next}
imagePullSecrets: [{name: registry}]
settings:
  workers: 2
  rateLimit: 600/minute
  trustedProxies: [10.244.0.0/16, "fd00::/8"]
  corsOrigins: [https://table.example.com, capacitor://localhost]
  accessLog: true
  bodyTimeout: 2.5
  keepAlive: 620
  drain: 30
  shutdownTimeout: 20
apiKeys: {existingSecret: keys}
podAnnotations: {example.com/note: "1"}
podLabels: {team: games}
priorityClassName: system-cluster-critical
nodeSelector: {kubernetes.io/os: linux}
tolerations: [{key: spot, operator: Exists}]
affinity:
  nodeAffinity:
    requiredDuringSchedulingIgnoredDuringExecution:
      nodeSelectorTerms: [{matchExpressions: [{key: pool, operator: Exists}]}]
service: {type: LoadBalancer, port: 8080, annotations: {example.com/note: "2"}}
disruptionBudget: {maxUnavailable: 25%}
autoscaling: {enabled: true}
ingress:
  {enabled: true, className: public, host: rules.example.com, tlsSecret: tls, annotations: {example.com/note: "3"}}
httpRoute:
  {enabled: true, parentRefs: [{name: public}], hostnames: [rules.example.com], annotations: {example.com/note: "4"}}
networkPolicy:
  enabled: true
  apiFrom: [{namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: ingress}}}]
serviceMonitor: {enabled: true, labels: {release: monitoring}}
prometheusRule: {enabled: true, labels: {release: monitoring}}
