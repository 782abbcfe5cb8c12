"""The application for `spark-submit`. Users keep copies of `job.py`, so what it imports stays here."""
