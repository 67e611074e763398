"""A pickle names the module that defined each class, so the paths of earlier releases must still import."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

MOVED = {
    "analysis.chances": "analysis.exact_count",
    "analysis.layouts": "analysis.fitting",
    "analysis.model_chances": "analysis.probabilities",
    "analysis.explain": "reasoning.explain",
    "board.budget": "base.budget",
    "board.errors": "base.errors",
    "board.frozen": "base.frozen",
    "board.game": "games.game",
    "board.randomness": "base.randomness",
    "counting.tally": "counting.exact.tally",
    "counting.total": "counting.exact.total",
    "counting.work": "counting.exact.work",
    "play.generation.dealt": "generation.dealt",
    "play.generation.settings": "generation.settings",
    "play.hints.advice": "hints.advice",
    "play.labelling.labels": "datasets.labels",
    "play.studies.rates": "studies.rates",
    "play.studies.results": "studies.results",
    "play.verify": "generation.verify",
    "play.walkthrough": "reasoning.walkthrough",
}
RENAMED = {"ModelProbabilities": "Probabilities", "layouts": "recounted"}


class OldModuleFinder:
    """Imports an old path as a module that hands each name on to the new one."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        package, _, inner = name.partition(".")
        if package != "cspmine" or not any(f"{old}.".startswith(f"{inner}.") for old in MOVED):
            return None
        return ModuleSpec(name, self, is_package=inner not in MOVED)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        if new := MOVED.get(module.__name__.removeprefix("cspmine.")):
            moved = import_module(f"cspmine.{new}")
            vars(module)["__getattr__"] = lambda name: getattr(moved, RENAMED.get(name) or name)


def keep_old_modules() -> None:
    sys.meta_path.append(OldModuleFinder())  # last, so that it is asked only about modules that are gone
