import pytest

from kibitz.cli.main import app


@pytest.fixture
def command_line(capsys):
    """Runs a command in this process, which is quicker than starting one, and gives what it printed."""

    def run(*arguments):
        capsys.readouterr()
        app(list(map(str, arguments)), standalone_mode=False)
        return capsys.readouterr()

    return run
