from django.apps import AppConfig


class AlertsConfig(AppConfig):
    name = "spieltisch.web.alerts"

    def ready(self) -> None:
        from spieltisch.web.alerts import panel, sending
        from spieltisch.web.alerts.services import allowed_services
        from spieltisch.web.live import lifespan
        from spieltisch.web.pages.table.game import GamePage

        GamePage.more_settings.append(panel.draw_alerts)
        if allowed_services():
            lifespan.tasks.append(sending.keep_sending)
