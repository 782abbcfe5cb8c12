"""Makes the packaged WordNet files: `python -m gleanery.senses.rebuild`."""
