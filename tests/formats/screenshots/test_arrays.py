import networkx
import numpy as np
import pytest

from cspmine.formats.screenshots.masks import patch_boxes, patches


@pytest.mark.parametrize("share", [0, 0.1, 0.3, 0.45, 0.6, 1])
def test_patches_are_the_connected_parts(share):
    mask = np.random.default_rng(1).random((23, 31)) < share
    cells = set(map(tuple, np.argwhere(mask).tolist()))
    graph = networkx.Graph(
        ((r, c), (r + dr, c + dc)) for r, c in cells for dr in (0, 1) for dc in (-1, 0, 1) if (r + dr, c + dc) in cells
    )
    parts = sorted(map(sorted, networkx.connected_components(graph)))
    labels = patches(mask)
    found = [list(map(tuple, np.argwhere(labels == number + 1).tolist())) for number in range(labels.max())]
    assert sorted(found) == parts
    assert patch_boxes(mask).tolist() == [[*np.min(p, axis=0)[::-1], *np.max(p, axis=0)[::-1] + 1] for p in found]
