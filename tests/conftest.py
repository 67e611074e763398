import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from cspmine.cli.main import cli as command_line

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=100, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def cli():
    """Runs the command line in this process: `cli("check", "-", input="1?")`."""

    def run(*arguments, **options):
        return CliRunner().invoke(command_line, [str(argument) for argument in arguments], **options)

    return run
