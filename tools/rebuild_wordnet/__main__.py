import argparse
from pathlib import Path

import zstandard

from gleanery.errors import UsageError
from tools.rebuild_wordnet.database import RawWordNet
from tools.rebuild_wordnet.nouns import noun_files
from tools.rebuild_wordnet.usage import Corpus, usage_file
from tools.rebuild_wordnet.vectors import vector_file


def main() -> None:
    parser = argparse.ArgumentParser("python -m tools.rebuild_wordnet")
    parser.add_argument(
        "--wordnet", type=Path, default=Path("/usr/share/wordnet"), help="WordNet 3.0's files"
    )
    parser.add_argument("--output", type=Path, default=Path("lib/gleanery/senses/data"))
    arguments = parser.parse_args()
    try:
        database = RawWordNet.read(arguments.wordnet)
    except UsageError as error:
        parser.error(str(error))
    corpus = Corpus(database)
    files = noun_files(database) | {"usage.json": usage_file(corpus), "vectors.int8": vector_file(corpus)}
    arguments.output.mkdir(parents=True, exist_ok=True)
    for name, data in files.items():
        (arguments.output / f"{name}.zst").write_bytes(zstandard.compress(data, 19))


if __name__ == "__main__":
    main()
