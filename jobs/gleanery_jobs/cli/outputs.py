"""The FILE that a command writes."""

import os

from gleanery import storage
from gleanery.errors import UsageError


def file_to_write(path: str) -> str:
    """Its location. Files are replaced whole, which must not happen to a folder, a device or a link."""
    location = storage.locate(path)
    if storage.is_s3(location):
        return location
    if path == "-" or path.endswith("/") or (os.path.exists(location) and not os.path.isfile(location)):
        raise UsageError(f"{path} is no ordinary file. Name a file to write.")
    return os.path.realpath(location)
