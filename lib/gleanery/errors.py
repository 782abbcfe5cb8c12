"""What can go wrong. Each message names the cause and ends with the remedy."""

CRASHES = ("crashed", "timeout", "out_of_memory", "error")
"""The reasons of a rejection for which our code is to blame, and not the page."""


class GleaneryError(Exception):
    """A fault of the whole command or run."""

    exit_status = 1


class UsageError(GleaneryError):
    """A wrong argument, setting or user-written file. Retrying cannot help."""

    exit_status = 2


class KeysExpired(GleaneryError):
    """Temporary credentials have ended. Whoever can renew them may try again."""


class HeldBack(GleaneryError):
    """A quality gate kept rows from being published."""

    exit_status = 3


class Rejected(GleaneryError):
    """One input gives no row. In a run it becomes a row of `rejections`, and the rest go on."""

    def __init__(self, reason: str, detail: str) -> None:
        super().__init__(reason, detail)
        self.reason = reason
        self.detail = detail

    def __str__(self) -> str:
        return f"{self.reason}: {self.detail}"
