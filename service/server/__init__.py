"""Runs the application on uvicorn: sockets, connections, workers and shutdown."""
