# promtool test rules deploy/prometheus/alerts.test.yaml
rule_files: [alerts.yaml]

tests:
  - name: a healthy service with one replica down for a while, an upgrade, refusals and an old fault raises nothing
    interval: 1m
    input_series:
      - {series: 'up{job="sudicka", instance="a"}', values: 1x40}
      - {series: 'up{job="sudicka", instance="b"}', values: 1x22 0x8 1x10}
      - {series: 'sudicka_http_requests_total{job="sudicka", status="200"}', values: 0+1000x40}
      - {series: 'sudicka_http_requests_total{job="sudicka", status="422"}', values: 0+500x40}
      - {series: 'sudicka_http_requests_total{job="sudicka", status="500"}', values: 1x40}
      - {series: 'sudicka_http_requests_total{job="sudicka", status="503"}', values: 0+10x40}
      - {series: 'sudicka_resolutions_total{job="sudicka", outcome="INTERNAL_ERROR"}', values: 1x40}
      - {series: 'sudicka_http_request_duration_seconds_bucket{job="sudicka", status="200", le="0.25"}', values: 0+96x40}
      - {series: 'sudicka_http_request_duration_seconds_bucket{job="sudicka", status="200", le="1.0"}', values: 0+100x40}
      - {series: 'sudicka_http_request_duration_seconds_bucket{job="sudicka", status="200", le="+Inf"}', values: 0+100x40}
      - {series: 'sudicka_worker_restarts_total{job="sudicka"}', values: 1x40}
      - {series: 'sudicka_start_time_seconds{job="sudicka", instance="a", version="1"}', values: 100x24}
      - {series: 'sudicka_start_time_seconds{job="sudicka", instance="a", version="2"}', values: _x25 1600x15}
    promql_expr_test:
      - {eval_time: 30m, expr: 'ALERTS{alertstate="firing"}', exp_samples: []}

  - name: all replicas are down for two minutes
    interval: 1m
    input_series:
      - {series: 'up{job="sudicka", instance="a"}', values: 1x4 0x10}
      - {series: 'up{job="another", instance="b"}', values: 1x15}
    promql_expr_test:
      - {eval_time: 6m, expr: &firing 'count by (alertname) (ALERTS{alertstate="firing"})', exp_samples: []}
      - {eval_time: 8m, expr: *firing, exp_samples: [{labels: '{alertname="SudickaDown"}', value: 1}]}

  - name: one answer of 500
    interval: 1m
    input_series:
      - &up {series: 'up{job="sudicka"}', values: 1x40}
      - {series: 'sudicka_http_requests_total{job="sudicka", status="500"}', values: 0x4 1x30}
    promql_expr_test:
      - {eval_time: 6m, expr: *firing, exp_samples: &faults [{labels: '{alertname="SudickaInternalErrors"}', value: 1}]}
      - {eval_time: 20m, expr: *firing, exp_samples: []}

  - name: an operation's first fault, and its second
    interval: 1m
    input_series:
      - *up
      - {series: 'sudicka_resolutions_total{job="sudicka", outcome="INTERNAL_ERROR"}', values: _x5 1x20 2x10}
    promql_expr_test:
      - {eval_time: 6m, expr: *firing, exp_samples: *faults}
      - {eval_time: 20m, expr: *firing, exp_samples: []}
      - {eval_time: 28m, expr: *firing, exp_samples: *faults}

  - name: a tenth of requests are slow for ten minutes
    interval: 1m
    input_series:
      - *up
      - {series: 'sudicka_http_request_duration_seconds_bucket{job="sudicka", status="200", le="0.25"}', values: 0+90x20}
      - {series: 'sudicka_http_request_duration_seconds_bucket{job="sudicka", status="200", le="1.0"}', values: 0+100x20}
      - {series: 'sudicka_http_request_duration_seconds_bucket{job="sudicka", status="200", le="+Inf"}', values: 0+100x20}
    promql_expr_test:
      - {eval_time: 8m, expr: *firing, exp_samples: []}
      - {eval_time: 15m, expr: *firing, exp_samples: [{labels: '{alertname="SudickaSlow"}', value: 1}]}

  - name: two requests in a hundred are turned away for ten minutes
    interval: 1m
    input_series:
      - *up
      - {series: 'sudicka_http_requests_total{job="sudicka", status="200"}', values: 0+98x20}
      - {series: 'sudicka_http_requests_total{job="sudicka", status="503"}', values: 0+2x20}
    promql_expr_test:
      - {eval_time: 8m, expr: *firing, exp_samples: []}
      - {eval_time: 15m, expr: *firing, exp_samples: [{labels: '{alertname="SudickaBusy"}', value: 1}]}

  - name: a worker dies
    interval: 1m
    input_series:
      - *up
      - {series: 'sudicka_worker_restarts_total{job="sudicka"}', values: 0x4 1x30}
    promql_expr_test:
      - {eval_time: 6m, expr: *firing, exp_samples: [{labels: '{alertname="SudickaWorkerDied"}', value: 1}]}
      - {eval_time: 25m, expr: *firing, exp_samples: []}

  - name: a replica with one worker is killed, and comes back
    interval: 1m
    input_series:
      - *up
      - {series: 'sudicka_worker_restarts_total{job="sudicka"}', values: 0x40}
      - {series: 'sudicka_start_time_seconds{job="sudicka", version="1"}', values: 10x4 _ 330x30}
    promql_expr_test:
      - {eval_time: 4m, expr: *firing, exp_samples: []}
      - {eval_time: 7m, expr: *firing, exp_samples: [&died {labels: '{alertname="SudickaWorkerDied"}', value: 1}]}
      - {eval_time: 25m, expr: *firing, exp_samples: []}

  - name: a replica restarts three times
    interval: 1m
    input_series:
      - *up
      - {series: 'sudicka_start_time_seconds{job="sudicka", version="1"}', values: 10x4 290x4 590x4 890x20}
    promql_expr_test:
      - {eval_time: 12m, expr: *firing, exp_samples: [*died]}
      - {eval_time: 16m, expr: *firing, exp_samples: &restarting [*died, {labels: '{alertname="SudickaRestarting"}', value: 1}]}

  - name: workers die three times
    interval: 1m
    input_series:
      - *up
      - {series: 'sudicka_worker_restarts_total{job="sudicka"}', values: 0x4 1x4 2x4 3x20}
    promql_expr_test:
      - {eval_time: 12m, expr: *firing, exp_samples: [*died]}
      - {eval_time: 16m, expr: *firing, exp_samples: *restarting}

  - name: one of two replicas never comes up
    interval: 1m
    input_series:
      - {series: 'up{job="sudicka", instance="a"}', values: 1x20}
      - {series: 'up{job="sudicka", instance="b"}', values: 0x20}
    promql_expr_test:
      - {eval_time: 8m, expr: *firing, exp_samples: []}
      - {eval_time: 12m, expr: *firing, exp_samples: [{labels: '{alertname="SudickaReplicaDown"}', value: 1}]}
