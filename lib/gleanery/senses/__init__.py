"""The senses of English nouns, by WordNet 3.0: choose one, index pages by them, and search."""
