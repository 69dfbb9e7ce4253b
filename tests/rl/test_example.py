import os
import re
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

EXAMPLE = Path(__file__).parents[2] / "examples" / "ppo.py"


@pytest.mark.skipif(
    not find_spec("sb3_contrib") and not os.environ.get("CI"), reason="make test-training runs it"
)
def test_the_example_trains_an_agent_and_enters_it_in_the_arena(tmp_path):
    call = [sys.executable, EXAMPLE, "--steps=1", "--games=1"]  # it rounds up to one update
    wide = os.environ | {"COLUMNS": "500"}
    printed = subprocess.check_output(call, cwd=tmp_path, env=wide, text=True)
    assert re.search(r"^ppo:Agent\(.*agent\.zip'\) +[\d.]+%", printed, re.MULTILINE)
    assert printed.endswith("Endings: finished 1\n")
    assert (tmp_path / "agent.zip").is_file()
    assert len(EXAMPLE.read_text().splitlines()) < 100
