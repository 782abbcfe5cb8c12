"""A stage takes one declaration and one module, here added to a copy of the source."""

import json
import os
import shutil
import subprocess
import sys

from support import ROOT, gleanery, jsonl, warcs

DECLARATION = """STAGES.append(Declaration("sizes", CLASSIFY, (SIZES,), (HTML,)))
TABLES = {"""
TABLE = """import pyarrow as pa
from gleanery_schemas.table import PAGE_KEYS, Column
SIZES = Table("sizes", "A page's size.", (*PAGE_KEYS, Column("paragraphs", pa.int64(), "How many.")))
STAGES = ["""
MODULE = """from gleanery_jobs.framework.page_stage import PageStage
class Sizes(PageStage):
    def page_function(self):
        return count
def count(page):
    return {"sizes": [{"paragraphs": 1000 + page.text.count("<p>")}] if "alder" in page.url else []}
"""


def test_it_is_found_in_sql_why_the_report_and_the_dag(tmp_path):
    for package in ("jobs/gleanery_jobs", "schemas/gleanery_schemas"):
        shutil.copytree(ROOT / package, tmp_path / "source" / package.partition("/")[2])
    declared = tmp_path / "source/gleanery_schemas/stages.py"
    declared.write_text(declared.read_text().replace("STAGES = [", TABLE).replace("TABLES = {", DECLARATION))
    (tmp_path / "source/gleanery_jobs/stages/sizes.py").write_text(MODULE)
    warcs.articles(tmp_path / "in.warc.gz", "alder", "birch")
    (tmp_path / "h.yaml").write_text("name: h\narchives: in.warc.gz\n")
    env, lake = {"PYTHONPATH": str(tmp_path / "source")}, tmp_path / "lake"

    gleanery("run", tmp_path / "h.yaml", "--stages", "ingest,classify,sizes", env=env)

    query = "select paragraphs, (select reason from rejections) as reason from sizes_latest"
    assert jsonl("sql", lake, query, env=env) == [{"paragraphs": 1004, "reason": "no_rows"}]
    (why,) = jsonl("why", lake, "rail.example/alder", env=env)
    assert why["steps"]["sizes"] == ["1 row in sizes", "paragraphs: 1004"]
    gleanery("report", lake, "-o", tmp_path / "report.html", env=env)
    assert ">1004<" in (tmp_path / "report.html").read_text()

    env |= {"AIRFLOW_HOME": str(tmp_path / "airflow"), "AIRFLOW__GLEANERY__HARVESTS": str(tmp_path)}
    describe = [sys.executable, ROOT / "tests/airflow_dags/describe.py", ROOT / "dags/harvests.py", "[]"]
    said = subprocess.run(describe, env=os.environ | env, capture_output=True, check=True).stdout
    task = json.loads(said.splitlines()[-1])["dags"]["gleanery_h"]["tasks"]["sizes"]
    assert (task["after"], task["assets"][0]) == (["classify"], (lake / "sizes").as_uri())
