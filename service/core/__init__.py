"""Resolves requests without HTTP: the registry, validation, execution, batches, odds and errors."""
