from django.apps import AppConfig


class ReviewConfig(AppConfig):
    name = "spieltisch.web.review"

    def ready(self) -> None:
        from spieltisch.web.live import autoplay
        from spieltisch.web.pages.table.game import GamePage
        from spieltisch.web.review import analysis, panel

        GamePage.more_panels.append(panel.review_panel)
        GamePage.stylesheets.append("review/review.css")
        GamePage.scripts.append("review/graph.js")
        autoplay.finders.append(analysis.unfinished_tables)
        autoplay.hooks[analysis.carry_on] = analysis.is_reviewable
