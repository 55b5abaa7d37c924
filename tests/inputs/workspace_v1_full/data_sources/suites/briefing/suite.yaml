dataset_id: briefing-set
dataset_version: '3'
