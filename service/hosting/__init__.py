"""What an operator needs around the API: access, logs, probes, connections and workers."""
