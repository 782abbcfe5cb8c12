"""Fits the packaged model of `gleanery.books`."""
