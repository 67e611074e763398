"""Everything that decides a study's totals."""

import functools
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from cspmine.base.errors import InputError
from cspmine.board.dealing import Deal
from cspmine.board.grid import cell_name
from cspmine.studies.fingerprint import fingerprint
from cspmine.studies.named_policy import NamedPolicy
from cspmine.studies.selfplay import Player, Policy


@dataclass(frozen=True)
class Settings:
    """`player`, and `rival` if there is one, each play games 0 to `games` - 1 of every deal."""

    deals: tuple[Deal, ...]
    games: int
    seed: str
    player: Player
    rival: Player | None
    work: float
    memory: int
    outcomes: bool

    def __post_init__(self) -> None:
        for player in self.players:
            policy_name(player.policy)  # refuses a name that cannot be imported, before any worker is started

    @property
    def players(self) -> list[Player]:
        return [self.player] if self.rival is None else [self.player, self.rival]

    @property
    def uses_best(self) -> bool:
        return any(player.policy == "best" for player in self.players)

    def to_dict(self) -> dict[str, Any]:
        """The form that a study folder stores. Two studies give the same totals if these are equal."""
        return {
            "boards": [deal.size for deal in self.deals],
            "torus": self.deals[0].grid.torus,
            "first_click": self.deals[0].first_click,
            "start": [cell_name(deal.start) for deal in self.deals],
            "games": self.games,
            "seed": self.seed,
            "logic": self.player.logic,
            "total": uses_total(self.player),
            "policy": _identity(self.player.policy),
            "against": None if self.rival is None else _identity(self.rival.policy),
            "effort": self.player.effort if self.uses_best else None,
            "budget": float(self.work),
            "memory": self.memory,
            "outcomes": self.outcomes,
        }


def uses_total(player: Player) -> bool:
    return player.logic == "full" and bool(player.total)


def distinct_deals(boards: str | Iterable[str], **options: Any) -> tuple[Deal, ...]:
    """The deal of each board named, in order, without repeats."""
    sizes = list(boards) if isinstance(boards, Iterable) and not isinstance(boards, str) else [boards]
    if not sizes:
        raise InputError("a study needs at least one board, such as 'expert' or '30x16x99'")
    return tuple(dict.fromkeys(Deal.of(size, **options) for size in sizes))


def policy_name(policy: Policy) -> str:
    if isinstance(policy, NamedPolicy):
        return policy_name(policy.function)
    if isinstance(policy, functools.partial):
        return policy_name(policy.func)
    return policy if isinstance(policy, str) else getattr(policy, "__name__", type(policy).__name__)


def _identity(policy: Policy) -> str:
    if isinstance(policy, NamedPolicy):
        return _identity(policy.function)
    return policy if isinstance(policy, str) else f"{policy_name(policy)} (function {fingerprint(policy)})"
