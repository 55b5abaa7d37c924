# An endless empty field.
seconds: 600
