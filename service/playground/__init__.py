"""The playground at `/`."""
