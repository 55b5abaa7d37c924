version: 1
criteria: []
