"""Moved to `cspmine.base.percent`."""

from cspmine.base.percent import Chance as Chance
from cspmine.base.percent import cell_percent as cell_percent
from cspmine.base.percent import percent as percent
