# S3, a Spark cluster, and Airflow on PostgreSQL, which then runs the demo harvest.
#   export GLEANERY_SECRET=$(openssl rand -hex 12)
#   docker compose -f infra/compose.yaml up --build --detach
name: gleanery

x-keys: &keys
  AWS_ACCESS_KEY_ID: gleanery
  AWS_SECRET_ACCESS_KEY: ${GLEANERY_SECRET:?choose a password of letters and digits}

x-spark: &spark
  build: {context: .., dockerfile: infra/Dockerfile, target: spark}

x-airflow: &airflow
  build: {context: .., dockerfile: infra/Dockerfile, target: airflow}
  # Holds the harvests, the logs, and the airflow.cfg with the keys that Airflow's services share.
  volumes: ["state:/state"]
  environment:
    <<: *keys
    AWS_ENDPOINT_URL: http://s3:8333
    AWS_REGION: us-east-1
    AWS_EC2_METADATA_DISABLED: "true"
    AIRFLOW_CONN_SPARK_DEFAULT: '{"conn_type": "spark", "host": "spark://spark-master:7077"}'
    AIRFLOW__CORE__EXECUTION_API_SERVER_URL: http://airflow-api:8080/execution/
    AIRFLOW__CORE__PARALLELISM: "3"
    AIRFLOW__CORE__SIMPLE_AUTH_MANAGER_PASSWORDS_FILE: /state/airflow/passwords.json
    AIRFLOW__CORE__SIMPLE_AUTH_MANAGER_USERS: admin:admin
    AIRFLOW__DATABASE__SQL_ALCHEMY_CONN: postgresql+psycopg://airflow:${GLEANERY_SECRET}@postgres/airflow
    AIRFLOW__GLEANERY__POOL: gleanery
    SPARK_CONF_DIR: /state/spark
  depends_on:
    init: {condition: service_completed_successfully}

services:
  s3:
    image: chrislusf/seaweedfs:4.18
    command: >-
      server -dir=/data -ip=s3 -ip.bind=0.0.0.0 -s3 -master.telemetry=false
      -master.volumeSizeLimitMB=256 -volume.max=100
    environment: *keys
    ports: ["127.0.0.1:8333:8333"]
    volumes: ["s3:/data"]

  postgres:
    image: postgres:16
    environment:
      POSTGRES_USER: airflow
      POSTGRES_PASSWORD: ${GLEANERY_SECRET}
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, airflow]
      interval: 3s
      retries: 40
    volumes: ["postgres:/var/lib/postgresql/data"]

  spark-master:
    <<: *spark
    command: spark-class org.apache.spark.deploy.master.Master --host spark-master --webui-port 8090
    environment: {SPARK_MASTER_OPTS: -Dspark.master.rest.enabled=false}
    ports: ["127.0.0.1:8090:8090"]

  spark-worker:
    <<: *spark
    command: >-
      spark-class org.apache.spark.deploy.worker.Worker --cores 1 --memory 2g --work-dir /state/work
      spark://spark-master:7077
    environment: {SPARK_WORKER_OPTS: -Dspark.worker.cleanup.enabled=true}
    deploy: {replicas: 2}
    depends_on: [spark-master]

  site:
    build: {context: .., dockerfile: infra/Dockerfile, target: airflow}
    command: python -m http.server --directory /opt/project/examples/site 8765

  init:
    <<: *airflow
    command: sh /opt/project/infra/compose-init.sh
    depends_on:
      postgres: {condition: service_healthy}
      s3: {condition: service_started}

  airflow-api:
    <<: *airflow
    command: airflow api-server
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8080/api/v2/version')"]
      interval: 5s
      retries: 60
    ports: ["127.0.0.1:8080:8080"]

  airflow-dags:
    <<: *airflow
    command: airflow dag-processor

  airflow-scheduler:
    <<: *airflow
    command: airflow scheduler --skip-serve-logs
    depends_on:
      airflow-api: {condition: service_healthy}
      site: {condition: service_started}
      spark-worker: {condition: service_started}

volumes:
  postgres:
  s3:
  state:
