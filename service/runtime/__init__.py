"""What a running process needs: settings, logs, metrics and threads for heavy work."""
