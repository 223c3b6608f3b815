"""Derives the OpenAPI document and the reference pages from the registry."""
