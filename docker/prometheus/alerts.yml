groups:
  - name: seamless
    rules:
      - alert: SeamlessDown
        expr: up{job="seamless"} == 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: The server does not answer.
          description: Look at its log and its host.

      - alert: SeamlessStalled
        expr: seamless_healthy == 0
        for: 30s
        labels: { severity: critical }
        annotations:
          summary: A shard has stopped ticking.
          description: A game's rules may be stuck in a loop. Restart the server.

      - alert: SeamlessSkippingTicks
        expr: rate(seamless_skipped_ticks_total[2m]) > 0
        for: 3m
        labels: { severity: critical }
        annotations:
          summary: Rooms keep skipping ticks.
          description: Check for CPU throttling or busy neighbours, and lower --max-shard-load.

      - alert: SeamlessRoomsSlowed
        expr: rate(seamless_slowed_ticks_total[2m]) > 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: Rooms keep running in slow motion, because they want more than their share.
          description: The log and /v1/rooms name them. If they are all alike, add servers.

      - alert: SeamlessSlowRoomsClosed
        expr: increase(seamless_slow_rooms_closed_total[10m]) > 0
        labels: { severity: warning }
        annotations:
          summary: A room was closed for staying too slow.
          description: The log names it and its level. Lighten that level, or the game's rules.

      - alert: SeamlessSheddingSnapshots
        expr: rate(seamless_shed_snapshots_total[2m]) / rate(seamless_snapshots_total[2m]) > 0.02
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: Shards are keeping their tick by leaving out snapshots.
          description: Add servers, or lower --max-shard-load.

      - alert: SeamlessTicksLate
        expr: histogram_quantile(0.99, rate(seamless_tick_lateness_seconds_bucket[2m])) > 0.008
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: One tick in a hundred starts over 8 ms late.
          description: Give each shard a core of its own.

      - alert: SeamlessShardBusy
        expr: max without (shard) (avg_over_time(seamless_shard_load_ratio[2m])) > 0.7
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: A shard is close to refusing rooms.
          description: Add servers.

      - alert: SeamlessRefusingPlayers
        expr: >-
          sum without (reason)
          (rate(seamless_refusals_total{reason=~"server_full|overloaded"}[2m])) > 0
        for: 3m
        labels: { severity: critical }
        annotations:
          summary: Players are turned away for lack of capacity.
          description: Add servers.

      - alert: SeamlessTicketsRefused
        expr: sum without (reason) (rate(seamless_refusals_total{reason=~"ticket_.*"}[2m])) > 1
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: Many tickets are refused.
          description: Compare the backend's keys, clock and server address with the server's.

      - alert: SeamlessLosingPackets
        expr: >-
          sum without (reason)
          (rate(seamless_drops_total{reason=~"kernel|queue_full|send_failed"}[2m])) > 10
        for: 3m
        labels: { severity: warning }
        annotations:
          summary: The server's own buffers overflow.
          description: Raise net.core.rmem_max and wmem_max, or look for a flood.

      - alert: SeamlessInputsLate
        expr: >-
          rate(seamless_late_inputs_total[5m])
          / (rate(seamless_late_inputs_total[5m]) + rate(seamless_timely_inputs_total[5m])) > 0.05
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: Over 5% of inputs miss their tick.
          description: Look at the network between players and this server.

      - alert: SeamlessRulesFailing
        expr: increase(seamless_disconnects_total{reason="rules_failed"}[10m]) > 0
        labels: { severity: warning }
        annotations:
          summary: A game's rules threw an exception and ended a room.
          description: The log has the message.

      - alert: SeamlessLoadErrors
        expr: seamless_load_errors > 0
        for: 1m
        labels: { severity: warning }
        annotations:
          summary: A level, the key file or the configuration failed to load.
          description: Mend what the log names, and reload.

      - alert: SeamlessRecordingsFailing
        expr: increase(seamless_failed_recordings_total[10m]) > 0
        labels: { severity: warning }
        annotations:
          summary: Matches are going unrecorded.
          description: The log says why. Free the disk, or raise --record-max-mb.

      - alert: SeamlessResultsUnwritten
        expr: seamless_unwritten_results > 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: Match results do not reach the results file.
          description: Free its disk before the server stops.
