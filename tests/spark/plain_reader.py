"""`spark-submit plain_reader.py LAKE DDL OUT` writes what Spark sees, with no gleanery code, as Parquet."""

import sys
from pathlib import Path

from pyspark.sql import SparkSession

lake, ddl, out = map(Path, sys.argv[1:4])
spark = SparkSession.builder.config("spark.sql.session.timeZone", "UTC").getOrCreate()
for _ in range(2):
    for statement in filter(str.strip, ddl.read_text().split(";\n")):
        spark.sql(statement)
for log in lake.glob("*/_delta_log"):
    spark.read.parquet(str(log.parent)).write.parquet(str(out / "plain" / log.parent.name))
    spark.table(log.parent.name).write.parquet(str(out / "declared" / log.parent.name))
for view in sys.argv[4:]:
    spark.table(view).write.parquet(str(out / "declared" / view))
