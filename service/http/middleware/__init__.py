"""What requests pass on their way in: ids, metrics, CORS, keys and the rate limit."""
