from django.apps import AppConfig


class PlansConfig(AppConfig):
    name = "spieltisch.web.plans"

    def ready(self) -> None:
        from spieltisch.web.pages.table.game import GamePage
        from spieltisch.web.pages.table.views import PAGES
        from spieltisch.web.plans import boards, practice
        from spieltisch.web.players import identity
        from spieltisch.web.tables.models import Table

        PAGES[Table.Purpose.PLAN] = PAGES[Table.Purpose.STUDY] = practice.board_or_practice
        GamePage.stylesheets.append("plans/board.css")
        GamePage.scripts.append("plans/board.js")
        identity.downloads["analysis_boards"] = boards.download
