# Alert rules for dicegate. They expect it to be scraped under the job name "dicegate".
groups:
  - name: dicegate
    rules:
      - alert: DicegateDown
        expr: up{job="dicegate"} == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: dicegate does not answer on {{ $labels.instance }}; see systemctl status dicegate
      - alert: DicegateDisconnected
        # A platform that a reload removed stays at 0, but no longer counts as configured.
        expr: dicegate_adapter_connected{platform!="console"} == 0 and dicegate_adapter_configured == 1
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.platform }} {{ $labels.name }} is not connected; the log says why"
      - alert: DicegateFlapping
        expr: increase(dicegate_reconnections_total[30m]) > 10
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.platform }} {{ $labels.name }} keeps losing its connection"
      - alert: DicegateStoreFailing
        expr: increase(dicegate_store_errors_total[10m]) > 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: the store is failing, so macros and sheets are not saved; check its disk or its database
      - alert: DicegateStoreDown
        expr: dicegate_store_up == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: the store does not answer, so quiet channels have no settings; the log says why
      - alert: DicegateStoreFilling
        expr: dicegate_store_bytes > 0.8 * dicegate_store_limit_bytes
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: the store is over 80% of limits.store_bytes; see dicegate places
      - alert: DicegateGoneQuiet
        expr: dicegate_active_places == 0 and dicegate_active_places offset 2h >= 20
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: no command on {{ $labels.platform }} for an hour, where many channels were playing; try a roll there
      - alert: DicegateRepliesLost
        expr: increase(dicegate_send_failures_total[15m]) > 5
        labels: {severity: warning}
        annotations:
          summary: replies on {{ $labels.platform }} are not delivered; the log says why
      - alert: DicegateShedding
        expr: increase(dicegate_messages_shed_total[10m]) > 0
        labels: {severity: warning}
        annotations:
          summary: messages on {{ $labels.platform }} come faster than they can be answered
      - alert: DicegateSlow
        expr: histogram_quantile(0.95, sum by (instance, le) (rate(dicegate_command_duration_seconds_bucket[10m]))) > 2
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: one command in twenty waits over 2 s; check the platform's rate limits and the processor
      - alert: DicegateReloadRefused
        expr: increase(dicegate_reloads_total{result="refused"}[1h]) > 0
        labels: {severity: warning}
        annotations:
          summary: a reload was refused; run dicegate check before the next restart
