import json
import shlex

import pytest

from recipebowl.cli import main


@pytest.fixture
def run(capsys):
    def run(command, code=0):
        assert main(shlex.split(command)) == code
        out, err = capsys.readouterr()
        return json.loads(out) if "--json" in command else out + err

    return run
