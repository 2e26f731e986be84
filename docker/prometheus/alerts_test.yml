# promtool test rules docker/prometheus/alerts_test.yml
# A server that is well for ten minutes, and then has everything go wrong at once.
rule_files:
  - alerts.yml

tests:
  - interval: 1m
    input_series:
      - { series: 'up{job="seamless"}', values: 1x10 0x20 }
      - { series: seamless_healthy, values: 1x10 0x20 }
      - { series: seamless_skipped_ticks_total, values: 0x4 5x5 10+5x20 }
      - { series: seamless_slowed_ticks_total, values: 0x4 90x5 200+100x20 }
      - { series: seamless_slow_rooms_closed_total, values: 0x10 1+1x20 }
      - { series: seamless_failed_recordings_total, values: 0x10 1+1x20 }
      - { series: seamless_snapshots_total, values: 0+1000x31 }
      - { series: seamless_shed_snapshots_total, values: 0+5x10 200+100x20 }
      - { series: 'seamless_tick_lateness_seconds_bucket{le="0.004096"}', values: 0+1000x10 10900+900x20 }
      - { series: 'seamless_tick_lateness_seconds_bucket{le="0.016384"}', values: 0+1000x31 }
      - { series: 'seamless_tick_lateness_seconds_bucket{le="+Inf"}', values: 0+1000x31 }
      - { series: 'seamless_shard_load_ratio{shard="0"}', values: 0.5x10 0.75x20 }
      - { series: 'seamless_refusals_total{reason="room_full"}', values: 0+600x31 }
      - { series: 'seamless_refusals_total{reason="overloaded"}', values: 0x10 1+1x20 }
      - { series: 'seamless_refusals_total{reason="ticket_expired"}', values: 0+5x10 200+200x20 }
      - { series: 'seamless_drops_total{reason="malformed"}', values: 0+6000x31 }
      - { series: 'seamless_drops_total{reason="kernel"}', values: 0x10 6000+6000x20 }
      - { series: seamless_timely_inputs_total, values: 0+1000x31 }
      - { series: seamless_late_inputs_total, values: 0+10x10 300+200x20 }
      - { series: 'seamless_disconnects_total{reason="rules_failed"}', values: 0x10 1+1x20 }
      - { series: seamless_load_errors, values: 0x10 1x20 }
      - { series: seamless_unwritten_results, values: 0x10 3x20 }
    promql_expr_test:
      - expr: count_over_time(ALERTS{alertstate="firing"}[10m])
        eval_time: 10m
        exp_samples: []
      - expr: count(ALERTS{alertstate="firing"})
        eval_time: 30m
        exp_samples: [{ labels: "{}", value: 16 }]
