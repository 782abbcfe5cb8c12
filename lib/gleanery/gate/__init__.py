"""The quality gate's statistics: what a night looked like, and whether it differs from earlier ones."""
