# Each alert is quiet while all is well, and fires when it is not: promtool test rules alerts.test.yml
rule_files: [alerts.yml]
tests:
  - interval: 1m
    input_series:
      - {series: 'up{job="dicegate",instance="a"}', values: 1x5 0x10}
    alert_rule_test:
      - {eval_time: 7m, alertname: DicegateDown, exp_alerts: []}
      - eval_time: 9m
        alertname: DicegateDown
        exp_alerts:
          - exp_labels: {severity: critical, job: dicegate, instance: a}
            exp_annotations: {summary: "dicegate does not answer on a; see systemctl status dicegate"}
  - interval: 1m
    input_series:
      - {series: 'dicegate_adapter_connected{platform="irc",name="home"}', values: 1x5 0x10}
      - {series: 'dicegate_adapter_configured{platform="irc",name="home"}', values: 1x15}
      - {series: 'dicegate_adapter_connected{platform="irc",name="removed"}', values: 0x15}
      - {series: 'dicegate_adapter_configured{platform="irc",name="removed"}', values: 0x15}
    alert_rule_test:
      - {eval_time: 10m, alertname: DicegateDisconnected, exp_alerts: []}
      - eval_time: 12m
        alertname: DicegateDisconnected
        exp_alerts:
          - exp_labels: {severity: critical, platform: irc, name: home}
            exp_annotations: {summary: "irc home is not connected; the log says why"}
  - interval: 1m
    input_series:
      - {series: 'dicegate_reconnections_total{platform="irc",name="home"}', values: 0x30 1+1x20}
    alert_rule_test:
      - {eval_time: 35m, alertname: DicegateFlapping, exp_alerts: []}
      - eval_time: 45m
        alertname: DicegateFlapping
        exp_alerts:
          - exp_labels: {severity: warning, platform: irc, name: home}
            exp_annotations: {summary: "irc home keeps losing its connection"}
  - interval: 1m
    input_series:
      - {series: 'dicegate_store_errors_total', values: 0x10 1+1x10}
    alert_rule_test:
      - {eval_time: 10m, alertname: DicegateStoreFailing, exp_alerts: []}
      - eval_time: 15m
        alertname: DicegateStoreFailing
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations: {summary: "the store is failing, so macros and sheets are not saved; check its disk or its database"}
  - interval: 1m
    input_series:
      - {series: 'dicegate_send_failures_total{platform="matrix"}', values: 0x15 1+1x10}
    alert_rule_test:
      - {eval_time: 18m, alertname: DicegateRepliesLost, exp_alerts: []}
      - eval_time: 24m
        alertname: DicegateRepliesLost
        exp_alerts:
          - exp_labels: {severity: warning, platform: matrix}
            exp_annotations: {summary: "replies on matrix are not delivered; the log says why"}
  - interval: 1m
    input_series:
      - {series: 'dicegate_messages_shed_total{platform="discord"}', values: 0x10 50x5}
    alert_rule_test:
      - {eval_time: 10m, alertname: DicegateShedding, exp_alerts: []}
      - eval_time: 12m
        alertname: DicegateShedding
        exp_alerts:
          - exp_labels: {severity: warning, platform: discord}
            exp_annotations: {summary: "messages on discord come faster than they can be answered"}
  - interval: 1m
    input_series:
      - {series: 'dicegate_command_duration_seconds_bucket{instance="a",le="1"}', values: 0+10x20 200x30}
      - {series: 'dicegate_command_duration_seconds_bucket{instance="a",le="10"}', values: 0+10x50}
      - {series: 'dicegate_command_duration_seconds_bucket{instance="a",le="+Inf"}', values: 0+10x50}
    alert_rule_test:
      - {eval_time: 20m, alertname: DicegateSlow, exp_alerts: []}
      - eval_time: 40m
        alertname: DicegateSlow
        exp_alerts:
          - exp_labels: {severity: warning, instance: a}
            exp_annotations: {summary: "one command in twenty waits over 2 s; check the platform's rate limits and the processor"}
  - interval: 1m
    input_series:
      - {series: 'dicegate_reloads_total{result="refused"}', values: 0x10 1x10}
      - {series: 'dicegate_reloads_total{result="applied"}', values: 0+1x20}
    alert_rule_test:
      - {eval_time: 10m, alertname: DicegateReloadRefused, exp_alerts: []}
      - eval_time: 12m
        alertname: DicegateReloadRefused
        exp_alerts:
          - exp_labels: {severity: warning, result: refused}
            exp_annotations: {summary: "a reload was refused; run dicegate check before the next restart"}
  - interval: 1m
    input_series:
      - {series: dicegate_store_up, values: 1x5 0x10}
      - {series: dicegate_store_bytes, values: 700x5 900x10}
      - {series: dicegate_store_limit_bytes, values: 1000x16}
    alert_rule_test:
      - {eval_time: 7m, alertname: DicegateStoreDown, exp_alerts: []}
      - eval_time: 9m
        alertname: DicegateStoreDown
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations: {summary: "the store does not answer, so quiet channels have no settings; the log says why"}
      - {eval_time: 10m, alertname: DicegateStoreFilling, exp_alerts: []}
      - eval_time: 12m
        alertname: DicegateStoreFilling
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: "the store is over 80% of limits.store_bytes; see dicegate places"}
  - interval: 1m
    input_series:
      - {series: 'dicegate_active_places{platform="discord"}', values: 50x130 0x30}
      - {series: 'dicegate_active_places{platform="irc"}', values: 2x130 0x30}
    alert_rule_test:
      - {eval_time: 135m, alertname: DicegateGoneQuiet, exp_alerts: []}
      - eval_time: 145m
        alertname: DicegateGoneQuiet
        exp_alerts:
          - exp_labels: {severity: warning, platform: discord}
            exp_annotations: {summary: "no command on discord for an hour, where many channels were playing; try a roll there"}
