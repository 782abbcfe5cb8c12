"""The text of a step's file, and of the modules beside it that it imports."""

import ast
import codecs
import hashlib
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from importlib import import_module
from importlib.abc import MetaPathFinder, SourceLoader
from importlib.machinery import ModuleSpec
from importlib.util import find_spec, spec_from_loader
from types import ModuleType

from gleanery import storage
from gleanery.errors import UsageError

MAX_BYTES = 16 << 20
_OWN_NAME = "gleanery_step"


@dataclass(frozen=True)
class Code:
    location: str
    files: dict[str, bytes]
    """By their path from the step's folder."""

    @classmethod
    def read(cls, path: str) -> "Code":
        location = storage.locate(path)
        if storage.is_web(location):
            raise UsageError(
                f"A step's code is not fetched from the web. Save {location}, and name that file."
            )
        folder, _, name = location.rpartition("/")
        files, wanted = dict[str, bytes](), [name]
        while wanted:
            if (name := wanted.pop()) in files:
                continue
            try:
                files[name] = storage.read_bytes(f"{folder}/{name}", 0, MAX_BYTES + 1)
            except OSError as error:
                raise UsageError(
                    f"Cannot read the step {folder}/{name}: {error.strerror}. Check `function`."
                ) from None
            if sum(map(len, files.values())) > MAX_BYTES:
                raise UsageError(
                    f"The step {location} has over {MAX_BYTES >> 20} MiB of code. Install it as a package."
                )
            wanted += _beside(folder, files[name])
        return cls(location, files)

    @property
    def digest(self) -> str:
        """The same for a file that was only saved with other line ends."""
        texts = (text.removeprefix(codecs.BOM_UTF8).splitlines() for _, text in sorted(self.files.items()))
        return hashlib.sha256(repr(list(texts)).encode()).hexdigest()[:12]

    def holds(self, location: str) -> bool:
        return location.removeprefix(f"{self.location.rpartition('/')[0]}/") in self.files

    def run(self) -> ModuleType:
        """Imports it. The modules of any step that this process ran before are forgotten."""
        for name, module in list(sys.modules.items()):
            if isinstance(getattr(module, "__dict__", {}).get("__loader__"), _Importer):
                del sys.modules[name]
        importer = _Importer(self)
        sys.meta_path[:] = [
            importer,
            *(finder for finder in sys.meta_path if not isinstance(finder, _Importer)),
        ]
        return import_module(_OWN_NAME)


class _Importer(MetaPathFinder, SourceLoader):  # type: ignore[misc]  # the stubs' own bases disagree
    def __init__(self, code: Code) -> None:
        self._folder, _, own = code.location.rpartition("/")
        self._files = code.files
        self._paths = {_module_name(path): path for path in code.files if path != own} | {_OWN_NAME: own}

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name in self._paths:
            return spec_from_loader(name, self)
        is_folder = any(own.startswith(f"{name}.") for own in self._paths)
        return ModuleSpec(name, None, is_package=True) if is_folder else None

    def get_filename(self, name: str) -> str:
        return f"{self._folder}/{self._paths[name]}"

    def get_data(self, path: str) -> bytes:
        return self._files[path.removeprefix(f"{self._folder}/")]


def _module_name(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def _beside(folder: str, text: bytes) -> Iterator[str]:
    """The files in the folder that this code imports. A package counts whole."""
    # What does not parse is reported when it is imported.
    with suppress(SyntaxError, ValueError):
        for node in ast.walk(ast.parse(text)):
            names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
            names += (
                [node.module] if isinstance(node, ast.ImportFrom) and node.module and not node.level else []
            )
            for name in {name.partition(".")[0] for name in names} - {*sys.stdlib_module_names, "gleanery"}:
                if storage.stat(f"{folder}/{name}.py"):
                    yield f"{name}.py"
                elif storage.stat(f"{folder}/{name}/__init__.py") or not find_spec(name):
                    inside = (file.location for file in storage.list_files(f"{folder}/{name}"))
                    yield from (path.removeprefix(f"{folder}/") for path in inside if path.endswith(".py"))
