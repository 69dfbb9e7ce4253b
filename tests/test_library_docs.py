"""The pages on the library hold what they say."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from msgspec import Struct

import spieltisch
from spieltisch.catalog import replay_of
from spieltisch.chesapeake import actions, events, state
from spieltisch.chesapeake.view import ChesapeakeView
from spieltisch.core.view import View

DOCS = Path(__file__).parent.parent / "docs"


def page(name):
    return (DOCS / name).read_text(encoding="utf-8")


def blocks(name, language):
    found = re.findall(rf"```{language}\n(.*?)```", page(name), re.DOTALL)
    assert found
    return found


@pytest.mark.parametrize("name", ["library.md", "chesapeake.md", "judgement.md"])
def test_the_examples_run(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    exec("\n".join(blocks(name, "python")), names)
    assert isinstance(names["match"], spieltisch.Match)


def test_the_sample_saved_game_opens():
    (sample,) = blocks("formats.md", "json")
    assert replay_of(json.loads(sample)).run().view(None).privates == {"D&R": 0}


def test_every_public_name_is_documented():
    assert [name for name in spieltisch.__all__ if f"`{name}" not in page("library.md")] == []


def test_every_public_field_of_18chesapeake_is_documented():
    kinds = [
        kind
        for module in (actions, events, state)
        for kind in vars(module).values()
        if isinstance(kind, type) and issubclass(kind, Struct)
        if kind.__module__ == module.__name__ and kind not in (state.State, events.RoundStarted)
    ]
    words = {field for kind in (*kinds, ChesapeakeView) for field in kind.__struct_fields__}
    words |= {kind.__struct_config__.tag for kind in kinds} - {None}
    assert words - set(re.findall(r"`(\w+)`", page("chesapeake.md"))) <= set(View.__struct_fields__)


def test_importing_the_library_loads_no_web_framework_and_no_extra():
    code = "import sys, spieltisch; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert not loaded & {"django", "dask", "pettingzoo", "numpy", "chess"}


def test_every_link_between_the_pages_leads_to_a_heading_or_a_file():
    for source in DOCS.parent / "README.md", *DOCS.glob("*.md"):
        for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page(source)):
            target = source.parent / file if file else source
            assert target.exists(), (source.name, file)
            if anchor:
                headings = re.findall("^#+ (.*)", page(target).lower(), re.MULTILINE)
                assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]
