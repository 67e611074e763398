"""Everything that decides a study's totals."""

import functools
import hashlib
import inspect
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from cspmine.board.dealing import Deal
from cspmine.board.errors import InputError
from cspmine.board.grid import cell_name
from cspmine.play.selfplay import Player, Policy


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
    if isinstance(policy, functools.partial):
        return policy_name(policy.func)
    return policy if isinstance(policy, str) else getattr(policy, "__name__", type(policy).__name__)


def _identity(policy: Policy) -> str:
    """A function's name is not enough: it may have been edited, or bound to other parameters."""
    if isinstance(policy, str):
        return policy
    digest = hashlib.sha256(ascii(_description(policy, depth=4)).encode()).hexdigest()
    return f"{policy_name(policy)} (function {digest[:12]})"


def _description(value: Any, depth: int) -> Any:
    """Source text and the plain values bound to it. Addresses and file names, which vary from run to run, stay out."""
    if value is None or isinstance(value, bool | int | float | str | bytes):
        return value
    if hasattr(value, "tobytes") and not isinstance(value, type):
        return hashlib.sha256(value.tobytes()).hexdigest()
    if depth == 0:
        return type(value).__name__
    return [_description(part, depth - 1) for part in _parts(value)]


def _parts(value: Any) -> Iterable[Any]:
    if isinstance(value, list | tuple):
        return value
    if isinstance(value, set | frozenset):
        return sorted(ascii(_description(member, depth=2)) for member in value)
    if isinstance(value, dict):
        return [*value, *value.values()]
    if isinstance(value, functools.partial):
        return [value.func, *value.args, value.keywords]
    if inspect.ismethod(value):
        return [value.__func__, value.__self__]
    if inspect.isfunction(value):
        bound = inspect.getclosurevars(value)
        return [_source(value), value.__defaults__, value.__kwdefaults__, bound.nonlocals, bound.globals]
    if inspect.ismodule(value) or inspect.isclass(value) or inspect.isbuiltin(value):
        return [value.__name__]
    method = type(value).__call__
    return [type(value).__name__, method if inspect.isfunction(method) else None, getattr(value, "__dict__", None)]


def _source(function: Any) -> str:
    try:
        return inspect.getsource(function)
    except OSError:  # typed at a prompt
        code = function.__code__
        return repr((code.co_code, code.co_names, [part for part in code.co_consts if not inspect.iscode(part)]))
