from django.apps import AppConfig


class ClubConfig(AppConfig):
    name = "spieltisch.web.club"

    def ready(self) -> None:
        from spieltisch.web.club import meeting, results, views
        from spieltisch.web.live import lifespan
        from spieltisch.web.pages import account, home
        from spieltisch.web.pages.table.game import GamePage
        from spieltisch.web.players import identity
        from spieltisch.web.tables.changes import ending

        ending.connect(results.on_ending)
        lifespan.tasks.append(results.catch_up)
        identity.merged.connect(results.count_again)
        identity.deleting.connect(results.forget)
        identity.downloads["results"] = results.describe
        account.sections.append(views.draw_section)
        home.notices.append(meeting.draw_invitations)
        home.sections.append(meeting.draw_open_tables)
        GamePage.more_controls.extend([meeting.draw_inviting, views.draw_outcome])
