from django.apps import AppConfig


class TablesConfig(AppConfig):
    name = "spieltisch.web.tables"

    def ready(self) -> None:
        from spieltisch.web.players import identity
        from spieltisch.web.tables import belongings

        identity.devices_changed.connect(belongings.redraw_tables)
        identity.deleting.connect(belongings.leave_all_tables)
        identity.downloads["tables"] = belongings.describe_tables
