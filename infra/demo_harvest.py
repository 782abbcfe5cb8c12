"""`demo_harvest.py FOLDER SITE LAKE` copies the demo harvest, for a site and a lake at other addresses."""

import shutil
import sys
from pathlib import Path

EXAMPLES = Path(__file__).resolve().parents[1] / "examples"


def copy_demo(folder: Path, site: str, lake: str) -> None:
    shutil.copytree(EXAMPLES / "site", folder / "site", dirs_exist_ok=True)
    shutil.copy(EXAMPLES / "shop.json", folder)
    harvest = (EXAMPLES / "demo.yaml").read_text()
    harvest = harvest.replace("http://127.0.0.1:8765", site).replace("lake: ./lake", f"lake: {lake}")
    (folder / "demo.yaml").write_text(harvest)


if __name__ == "__main__":
    copy_demo(Path(sys.argv[1]), *sys.argv[2:])
