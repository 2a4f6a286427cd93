"""Questions of balance. Each study plays variants in a `Lab` and returns a `Report`."""
