"""The tables of a lake, one module for each stage."""
