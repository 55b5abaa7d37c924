# Each case brings its own criteria, all scored by rules.
version: 1
criteria: []
