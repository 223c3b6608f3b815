"""The REST transport, and the request, response and router that GraphQL uses too."""
