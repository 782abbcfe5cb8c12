"""Rebuilds the data that the wheel ships. None of this is in the wheel."""
