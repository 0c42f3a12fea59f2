"""Problem types, the backend interface, the registry and the backends."""
