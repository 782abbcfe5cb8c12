"""Which blocks are a page's body, and why."""

from dataclasses import dataclass, field

from gleanery.boilerplate.letters import Array


@dataclass
class BodyChoice:
    """What a method chose, and each rule that has changed it since."""

    body: Array
    """Whether each block is body."""
    text: str | None = None
    """The body's text, where the method writes its own."""
    comments: str | None = None
    scores: Array | None = None
    """Each block's chance of being body, where the method gives one."""
    cut: float = 0.0
    """The lowest score that the method kept."""
    is_manual: bool = False
    """Whether the page was read as a manual."""
    rulings: list[tuple[str, Array]] = field(default_factory=list)
    """Each rule, with the blocks that it turned."""

    def keep(self, blocks: Array, rule: str) -> None:
        self.rulings.append((rule, blocks & ~self.body))
        self.body = self.body | blocks

    def drop(self, blocks: Array, rule: str) -> None:
        self.rulings.append((rule, blocks & self.body))
        self.body = self.body & ~blocks

    def overrule(self, blocks: Array, is_body: bool, rule: str) -> None:
        """Decides on blocks, and gives the rule as the reason even for those that it does not turn."""
        self.rulings.append((rule, blocks))
        self.body = self.body | blocks if is_body else self.body & ~blocks
