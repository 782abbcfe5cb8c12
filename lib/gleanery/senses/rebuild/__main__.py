import argparse
from pathlib import Path

import zstandard

from gleanery.errors import UsageError
from gleanery.senses.rebuild.nouns import noun_files
from gleanery.senses.rebuild.source import Source
from gleanery.senses.rebuild.usage import Corpus, usage_file
from gleanery.senses.rebuild.vectors import vector_file


def main() -> None:
    parser = argparse.ArgumentParser("python -m gleanery.senses.rebuild")
    parser.add_argument(
        "--wordnet", type=Path, default=Path("/usr/share/wordnet"), help="WordNet 3.0's files"
    )
    parser.add_argument("--output", type=Path, default=Path(__file__).parent.parent / "data")
    arguments = parser.parse_args()
    try:
        source = Source.read(arguments.wordnet)
    except UsageError as error:
        parser.error(str(error))
    corpus = Corpus(source)
    files = noun_files(source) | {"usage.json": usage_file(corpus), "vectors.int8": vector_file(corpus)}
    arguments.output.mkdir(parents=True, exist_ok=True)
    for name, data in files.items():
        (arguments.output / f"{name}.zst").write_bytes(zstandard.compress(data, 19))


if __name__ == "__main__":
    main()
