"""What `render: auto` has learned of a host: for which of its pages a browser is worth its cost."""

from dataclasses import dataclass, field

from gleanery.crawl.scripts import Need

_ENOUGH = 3
_MAX_KINDS = 256


@dataclass
class _Record:
    in_vain: int = 0
    """Renderings in a row that added nothing."""
    passed_over: int = 0
    has_gained: bool = False


@dataclass
class Trials:
    """Pages are of one kind if they have the same first folder and show the same need."""

    _records: dict[tuple[str, Need], _Record] = field(default_factory=dict)

    def wants(self, key: str, need: Need) -> bool:
        """Whether to render a page. A kind that gained nothing is tried again ever more rarely."""
        if need == Need.NONE:
            return False
        folder = _folder(key)
        if need == Need.UNLIKELY and not any(self._has_gained(folder, other) for other in Need):
            return False
        record = self._records.get((folder, need))
        if record is None or record.in_vain < _ENOUGH:
            return True
        record.passed_over += 1
        return record.passed_over >= 1 << 2 * (record.in_vain - 1)

    def note(self, key: str, need: Need, has_gained: bool) -> None:
        record = self._records.setdefault((_folder(key), need), _Record())
        record.has_gained |= has_gained
        # Where some pages of a kind need their scripts, the others cannot be told from them.
        record.in_vain, record.passed_over = 0 if record.has_gained else record.in_vain + 1, 0
        if len(self._records) > _MAX_KINDS:
            del self._records[next(iter(self._records))]

    def _has_gained(self, folder: str, need: Need) -> bool:
        return (folder, need) in self._records and self._records[folder, need].has_gained


def _folder(key: str) -> str:
    parts = key.partition("?")[0].split("/", 4)
    return parts[3] if len(parts) > 4 else ""
