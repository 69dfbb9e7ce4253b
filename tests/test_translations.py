"""Every message has its German, and the German fits the message."""

import re
from collections import defaultdict

import pytest

from spieltisch.core.language import gettext, listing, ngettext, number, using_language
from tools import catalogs

each_folder = pytest.mark.parametrize(
    "folder", catalogs.folders(), ids=lambda folder: folder.relative_to(catalogs.PACKAGE).as_posix()
)


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def placeholders(text):
    return set(re.findall(r"\{(\w*)[^}]*\}|%\((\w+)\)s", text))


def test_the_catalogs_cover_the_whole_package():
    assert catalogs.PACKAGE in catalogs.folders()


@each_folder
def test_no_translation_is_missing(folder):
    known = {catalogs.key(m) for m in catalogs.read(folder) if catalogs.is_translated(m)}
    missing = [m.id for m in catalogs.extract(folder) if m.id and catalogs.key(m) not in known]
    assert missing == [], "run `make messages`, and fill these in"


@each_folder
def test_a_translation_has_the_placeholders_of_its_message(folder):
    for message in catalogs.read(folder):
        if message.id and catalogs.is_translated(message):
            english, german = forms(message.id), forms(message.string)
            assert placeholders(german[-1]) == placeholders(english[-1]), message.id
            assert placeholders(german[0]) <= placeholders(" ".join(english)), message.id


def test_a_message_has_one_german_in_all_catalogs():
    found = defaultdict(set)
    for folder in catalogs.folders():
        for message in catalogs.read(folder):
            if message.id and catalogs.is_translated(message):
                found[catalogs.key(message)].add(tuple(forms(message.string)))
    assert {key: texts for key, texts in found.items() if len(texts) > 1} == {}


def test_german_has_its_own_words_plurals_and_numbers():
    wins = ("{names} wins", "{names} share the win")
    with using_language("de"):
        assert gettext("The game is over.") == "Die Partie ist zu Ende."
        assert ngettext(*wins, 1) == "{names} gewinnt"
        assert ngettext(*wins, 2) == "{names} teilen sich den Sieg"
        assert number(1100) == "1.100"
        assert listing(["Ann", "Ben", "Cleo"]) == "Ann, Ben und Cleo"
    assert number(1100) == "1,100"
