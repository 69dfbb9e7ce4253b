from django.apps import AppConfig


class PuzzlesConfig(AppConfig):
    name = "spieltisch.web.puzzles"
