telemetry:
  enabled: false
nux:
  enabled: false
# Capturing a step's output would swallow the progress bar.
compute_logs:
  module: dagster._core.storage.noop_compute_log_manager
  class: NoOpComputeLogManager
run_queue:
  max_concurrent_runs: 10
  dequeue_interval_seconds: 1
