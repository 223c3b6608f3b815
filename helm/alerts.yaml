# For a scrape job named sudicka. The chart puts its own job and namespace in that selector's place.
groups:
  - name: sudicka
    rules:
      - alert: SudickaDown
        expr: absent(up{job="sudicka"} == 1)
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: No replica of Sudička can be scraped.
          description: See whether the replicas run. A bad setting stops one with a message in its log.

      # A fault inside a batch or a GraphQL answer has the status 200. Its series begins at 1, which
      # `increase` does not see.
      - alert: SudickaInternalErrors
        expr: |
          count by (job) (
            increase(sudicka_http_requests_total{job="sudicka", status="500"}[10m]) > 0
            or increase(sudicka_resolutions_total{job="sudicka", outcome="INTERNAL_ERROR"}[10m]) > 0
            or (
              sudicka_resolutions_total{job="sudicka", outcome="INTERNAL_ERROR"}
              unless sudicka_resolutions_total{job="sudicka", outcome="INTERNAL_ERROR"} offset 10m
            )
          )
        labels: {severity: warning}
        annotations:
          summary: Sudička failed on a request.
          description: No input should cause this. Report the log line whose level is error.

      - alert: SudickaSlow
        expr: |
          histogram_quantile(0.95,
            sum by (job, le) (rate(sudicka_http_request_duration_seconds_bucket{job="sudicka", status="200"}[5m]))
          ) > 0.25
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Over 5% of answers from Sudička take more than 250 ms.
          description: See which operations take the time, then add replicas or set a rate limit.

      - alert: SudickaBusy
        expr: |
          sum by (job) (rate(sudicka_http_requests_total{job="sudicka", status="503"}[5m]))
          / sum by (job) (rate(sudicka_http_requests_total{job="sudicka"}[5m])) > 0.01
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Sudička turns away over 1% of requests as busy.
          description: Heavy requests come faster than they are resolved. Add replicas or set a rate limit.

      # A replica's only worker is the replica itself, whose death shows as a new start time at the same
      # address. A new pod or another version makes a new series, so an upgrade does not fire this.
      - alert: SudickaWorkerDied
        expr: |
          sum without (version) (
            increase(sudicka_worker_restarts_total{job="sudicka"}[15m]) > 0
            or changes(sudicka_start_time_seconds{job="sudicka"}[15m]) > 0
          )
        labels: {severity: warning}
        annotations:
          summary: A worker or a replica of Sudička ended and was started again.
          description: Unless someone restarted it, look for OOMKilled on the pod, or a status of -9 in the log. Both mean that memory ran out.

      - alert: SudickaRestarting
        expr: |
          sum without (version) (
            increase(sudicka_worker_restarts_total{job="sudicka"}[30m]) >= 3
            or changes(sudicka_start_time_seconds{job="sudicka"}[30m]) >= 3
          )
        labels: {severity: critical}
        annotations:
          summary: A worker or a replica of Sudička keeps restarting.
          description: See why it last ended. If memory ran out, raise the limit.

      # A replica that dies before it is scraped reports no start time.
      - alert: SudickaReplicaDown
        expr: up{job="sudicka"} == 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: A replica of Sudička has not answered for 10 minutes.
          description: It may be dying as it starts, from a bad setting or too little memory.
