# From the repository's root: docker build -f infra/Dockerfile -t gleanery .
# One image serves as Spark master, worker, driver and executor. `--target airflow` adds Airflow.
ARG SPARK_VERSION=4.3.0

FROM python:3.11-slim-bookworm AS base
# Spark's scripts call `ps`.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends openjdk-17-jre-headless procps tesseract-ocr tini \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home --uid 1000 gleanery \
    && install --directory --owner gleanery /state
# The same path in every target, since executors start the Python that the driver runs.
ENV PATH=/opt/gleanery/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    SPARK_HOME=/opt/gleanery/lib/python3.11/site-packages/pyspark
ENV PATH=$PATH:$SPARK_HOME/bin
WORKDIR /state
ENTRYPOINT ["tini", "--"]

FROM base AS build
RUN pip install --no-cache-dir uv==0.13.15
ENV UV_PROJECT_ENVIRONMENT=/opt/gleanery UV_COMPILE_BYTECODE=1 UV_PYTHON_DOWNLOADS=never
WORKDIR /source
COPY pyproject.toml uv.lock ./
RUN uv sync --frozen --no-dev --no-install-project --extra spark --extra ocr
COPY . .
RUN uv sync --frozen --no-dev --no-editable --extra spark --extra ocr

FROM build AS build-airflow
RUN uv sync --frozen --no-dev --no-editable --extra airflow --extra ocr --group postgres

FROM base AS airflow
COPY --from=build-airflow /opt/gleanery /opt/gleanery
COPY dags /opt/project/dags
COPY examples /opt/project/examples
COPY infra/compose-init.sh infra/demo_harvest.py /opt/project/infra/
ENV AIRFLOW_HOME=/state/airflow \
    AIRFLOW__CORE__DAGS_FOLDER=/opt/project/dags \
    AIRFLOW__CORE__LOAD_EXAMPLES=false \
    AIRFLOW__GLEANERY__HARVESTS=/state/harvests
USER 1000

FROM apache/spark:${SPARK_VERSION} AS official-spark

# Spark starts an executor's pod through this script, which PySpark's package leaves out.
FROM base AS kubernetes
COPY --from=build /opt/gleanery /opt/gleanery
COPY --from=official-spark /opt/entrypoint.sh /opt/entrypoint.sh
USER 1000
ENTRYPOINT ["/opt/entrypoint.sh"]

FROM base AS spark
COPY --from=build /opt/gleanery /opt/gleanery
USER 1000
CMD ["gleanery", "--help"]
