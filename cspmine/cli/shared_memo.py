"""The memory that a command works with: its own, or that of the `serve` which runs it."""

import click

from cspmine.analysis.memo import Memo

pass_memo = click.make_pass_decorator(Memo, ensure=True)
