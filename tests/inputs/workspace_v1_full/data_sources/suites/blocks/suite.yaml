pass_threshold: 0.5
