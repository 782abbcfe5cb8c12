"""gleanery works where there is no checkout."""

import os
import shutil
import subprocess
import sys

import pytest

from support import EXAMPLES, ROOT, needs

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_a_new_environment_runs_every_stage(tmp_path, source):
    def run(*words):
        clean = {
            name: value for name, value in os.environ.items() if name not in ("PYTHONPATH", "VIRTUAL_ENV")
        }
        return subprocess.check_output(words, cwd=tmp_path, env=clean, text=True)

    uv = needs("uv")
    run(uv, "venv", "--quiet", "--python", sys.executable, "env")
    if source == "wheel":
        run(uv, "build", "--quiet", "--wheel", "--out-dir", "dist", ROOT)
    package = next(tmp_path.glob("dist/*.whl")) if source == "wheel" else f"git+{ROOT.as_uri()}"
    run(uv, "pip", "install", "--quiet", "--python", "env", package)
    shutil.copytree(EXAMPLES / "site", tmp_path / "site")
    shutil.copy(EXAMPLES / "shop.json", tmp_path)
    (tmp_path / "all.yaml").write_text(
        "name: all\narchives: site\nsenses: true\ntopic: {keywords: [railway, locomotive, train]}\n"
        "extract: {wrapper: shop.json, urls: '*/item-*'}\n"
    )
    run("env/bin/gleanery", "run", "all.yaml")
    run("env/bin/gleanery", "report", "lake", "-o", "report.html")
    for table in ("articles", "records_shop", "books", "senses"):
        assert (
            run("env/bin/gleanery", "sql", "lake", f"select count(*) > 3 from {table}").split()[-1] == "true"
        )
