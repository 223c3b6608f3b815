"""The GraphQL transport."""
