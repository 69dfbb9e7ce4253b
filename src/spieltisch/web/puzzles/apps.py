from django.apps import AppConfig


class PuzzlesConfig(AppConfig):
    name = "spieltisch.web.puzzles"

    def ready(self) -> None:
        from spieltisch.web.pages import rules
        from spieltisch.web.pages.table.views import PAGES
        from spieltisch.web.players import identity
        from spieltisch.web.puzzles import page, progress, views
        from spieltisch.web.tables.models import Table

        PAGES[Table.Purpose.PUZZLE] = page.PuzzlePage
        rules.more_to_study.append(views.links)
        identity.downloads["puzzles"] = progress.download
