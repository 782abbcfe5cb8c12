#!/bin/sh
# Prepares what compose.yaml's services share, and queues a run of the demo harvest.
set -eu

mkdir -p "$AIRFLOW_HOME" "$SPARK_CONF_DIR"
printf '{"admin": "%s"}' "$AWS_SECRET_ACCESS_KEY" >"$AIRFLOW__CORE__SIMPLE_AUTH_MANAGER_PASSWORDS_FILE"
# With one core a job, two stages run side by side.
echo "spark.cores.max 1" >"$SPARK_CONF_DIR/spark-defaults.conf"
python "$(dirname "$0")/demo_harvest.py" "$AIRFLOW__GLEANERY__HARVESTS" http://site:8765 s3://gleanery/lake

airflow db migrate
AWS_MAX_ATTEMPTS=10 python -c '
import boto3
s3 = boto3.client("s3")
if "gleanery" not in [bucket["Name"] for bucket in s3.list_buckets()["Buckets"]]:
    s3.create_bucket(Bucket="gleanery")
'
airflow pools set "$AIRFLOW__GLEANERY__POOL" 2 "Stages of harvests"
airflow dags reserialize
airflow dags unpause gleanery_demo
airflow dags trigger gleanery_demo
