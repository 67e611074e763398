"""Everything that decides a study's totals."""

import functools
import os
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any

from cspmine.base.errors import InputError
from cspmine.base.wording import plural
from cspmine.board.board import Board
from cspmine.board.dealing import Deal, FirstClick
from cspmine.board.grid import cell_name
from cspmine.board.position import Position
from cspmine.kernel.guessing.policy import require_squares
from cspmine.studies.board_packs import BoardPack, packs_of
from cspmine.studies.fingerprint import fingerprint
from cspmine.studies.named_policy import NamedPolicy
from cspmine.studies.selfplay import Player, Policy


@dataclass(frozen=True)
class Settings:
    """`player`, and `rival` if there is one, each play games 0 to `games` - 1 of every deal, or all of every pack."""

    deals: tuple[Deal, ...] | tuple[BoardPack, ...]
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
        if self.uses_best:
            require_squares(self.deals[0].grid)

    @property
    def players(self) -> list[Player]:
        return [self.player] if self.rival is None else [self.player, self.rival]

    @property
    def uses_best(self) -> bool:
        return any(player.policy == "best" for player in self.players)

    @property
    def packs(self) -> list[BoardPack]:
        return [deal for deal in self.deals if isinstance(deal, BoardPack)]

    @property
    def all_games(self) -> int:
        return sum(map(self.games_of, self.deals))

    def games_of(self, deal: Deal | BoardPack) -> int:
        return len(deal) if isinstance(deal, BoardPack) else self.games

    def to_dict(self) -> dict[str, Any]:
        """The form that a study folder stores. Two studies give the same totals if these are equal."""
        return {
            "pack": [pack.digest for pack in self.packs] or False,
            "boards": [deal.size for deal in self.deals],
            "torus": self.deals[0].grid.torus,
            "tiling": self.deals[0].grid.tiling,
            "first_click": self.deals[0].first_click,
            "start": [cell_name(deal.start) for deal in self.deals if deal.start],
            "games": self.games,
            "seed": self.seed,
            "logic": self.player.logic,
            "total": uses_total(self.player),
            "policy": policy_identity(self.player.policy),
            "against": None if self.rival is None else policy_identity(self.rival.policy),
            "effort": self.player.effort if self.uses_best else None,
            "budget": float(self.work),
            "memory": self.memory,
            "outcomes": self.outcomes,
        }


def uses_total(player: Player) -> bool:
    return player.logic == "full" and bool(player.total)


def deals_of(
    boards: Any, games: int | None, first_click: FirstClick, start: Any, torus: bool, tiling: str
) -> tuple[Deal, ...] | tuple[BoardPack, ...]:
    """The deal of each size named, in order, without repeats; or the packs of a path or of `Board`s."""
    given = iter(boards if isinstance(boards, Iterable) and not isinstance(boards, str) else [boards])
    if not (head := list(islice(given, 1))):
        raise InputError("a study needs at least one board, such as 'expert' or '30x16x99'")
    if isinstance(boards, os.PathLike) or isinstance(head[0], Board | Position):
        if first_click != "opening":
            raise InputError("the boards of a pack are dealt already, so they take no rule for the first click")
        packs = packs_of(boards if isinstance(boards, os.PathLike) else chain(head, given), start, torus, games, tiling)
        if games is not None and (found := sum(map(len, packs))) < games:
            raise InputError(f"the pack has only {plural(found, 'board')}: leave out the number of games to play all")
        return packs
    if games is None:
        raise InputError("give the number of games to play on each board")
    deals = (
        Deal.of(size, start=start, first_click=first_click, torus=torus, tiling=tiling) for size in chain(head, given)
    )
    return tuple(dict.fromkeys(deals))


def policy_name(policy: Policy) -> str:
    if isinstance(policy, NamedPolicy):
        return policy_name(policy.function)
    if isinstance(policy, functools.partial):
        return policy_name(policy.func)
    return policy if isinstance(policy, str) else getattr(policy, "__name__", type(policy).__name__)


def policy_identity(policy: Policy) -> str:
    if isinstance(policy, NamedPolicy):
        return policy_identity(policy.function)
    return policy if isinstance(policy, str) else f"{policy_name(policy)} (function {fingerprint(policy)})"
