"""One Airflow DAG for each harvest file in the folder that AIRFLOW__GLEANERY__HARVESTS names."""

from gleanery_jobs.dags import harvest_dags

globals().update(harvest_dags())
