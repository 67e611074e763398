import subprocess
import sys

import networkx
import pytest

import cspmine
from cspmine.cli.quick_start import LEAN_NETWORKX

SCRIPT = """
import sys
from cspmine.cli import quick_start
quick_start.LEAN_NETWORKX = {versions}
quick_start.prepare("check")
import cspmine, networkx
print(cspmine.analyze(cspmine.read("examples/expert.mine")).layouts)
print("networkx.generators" in sys.modules)
print(networkx.is_tree(networkx.path_graph(3)), cspmine.probabilities(cspmine.parse("?1?S?1?", 2)).layouts)
"""


@pytest.mark.parametrize("versions", [LEAN_NETWORKX, ()], ids=["lean", "any other version"])
def test_networkx_gives_the_same_answers_and_the_rest_of_it_still_loads(versions):
    run = subprocess.run([sys.executable, "-c", SCRIPT.format(versions=versions)], capture_output=True, text=True)
    layouts = cspmine.probabilities(cspmine.read("examples/expert.mine")).layouts
    is_whole = not networkx.__version__.startswith(versions)
    assert (run.stderr, run.stdout.split()) == ("", [str(layouts), str(is_whole), "True", "4"])
