import os
import re
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from textwrap import indent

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


def test_the_example_is_short_and_quoted_truly():
    source, page = EXAMPLE.read_text(), (EXAMPLE.parents[1] / "docs" / "agents.md").read_text()
    assert len(source.splitlines()) < 100
    assert indent(re.findall(r"```python\n(.*?)```", page, re.DOTALL)[-1], " " * 8) in source
