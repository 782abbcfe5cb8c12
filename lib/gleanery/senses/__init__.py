"""Chooses the senses of English nouns by WordNet 3.0, and indexes and searches pages by them."""
