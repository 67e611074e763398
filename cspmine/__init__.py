"""A Minesweeper analysis engine. `__init__.pyi` lists the public names, and each loads on first use."""

import lazy_loader

from cspmine.base.old_modules import keep_old_modules

__version__ = "0.1.0"
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

keep_old_modules()
