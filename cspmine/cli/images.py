"""The `--image` option. The picture code loads only when it is used."""

from collections.abc import Iterable
from pathlib import Path

import click

from cspmine.analysis.analyze import Analysis
from cspmine.base.budget import Budget, Meter
from cspmine.cli.inputs import refuse_overwrite
from cspmine.formats.screenshots.screenshot import Screenshot
from cspmine.reasoning.explain import Explanation

image_option = click.option(
    "--image",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Also draw the result, as .svg or .png, over INPUT if that is a picture.",
)


def check_image_target(path: Path, sources: Iterable[str]) -> None:
    """Refuse a bad path before the work is done, not after."""
    from cspmine.render.pictures.images import check_image_path

    check_image_path(path)
    refuse_overwrite(path, sources)


def save_image(result: Analysis | Explanation, path: Path, meter: Meter, over: Screenshot | None) -> None:
    from cspmine.render.pictures import images

    images.save_image(result, path, over=over, budget=Budget(time_limit=meter.seconds_to_show))
