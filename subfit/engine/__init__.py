"""Models: catalog, store, export, runtime and search."""
