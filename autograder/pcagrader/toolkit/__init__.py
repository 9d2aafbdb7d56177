"""What the checks of several units share: random inputs, and the mistakes that any PCA can make."""
