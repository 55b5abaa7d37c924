load_from:
  - python_module:
      module_name: tutorbench_pipeline.defs.definitions
      location_name: tutorbench
