"""Makes the packaged WordNet files. Run `python -m tools.rebuild_wordnet` in the repository's root."""
