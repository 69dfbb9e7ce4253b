from django.apps import AppConfig


class AlertsConfig(AppConfig):
    name = "spieltisch.web.alerts"

    def ready(self) -> None:
        from spieltisch.web.alerts import letters, panel, sending
        from spieltisch.web.alerts.services import allowed_services
        from spieltisch.web.live import lifespan
        from spieltisch.web.pages import account, home
        from spieltisch.web.pages.table.game import GamePage
        from spieltisch.web.players import identity
        from spieltisch.web.tables.changes import calling

        allowed_services()  # so that a wrong one stops the start
        account.sections.append(panel.draw_section)
        home.notices.append(panel.draw_warning)
        GamePage.more_settings.append(panel.draw_link)
        identity.devices_changed.connect(panel.drop_lost_devices)
        identity.downloads["alerts"] = panel.describe
        calling.connect(letters.on_call)
        lifespan.tasks.append(sending.keep_sending)
