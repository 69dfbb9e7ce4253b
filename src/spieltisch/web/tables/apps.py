from django.apps import AppConfig


class TablesConfig(AppConfig):
    name = "spieltisch.web.tables"

    def ready(self) -> None:
        from spieltisch.web.players import identity
        from spieltisch.web.tables import belongings, links

        identity.devices_changed.connect(belongings.redraw_tables)
        identity.signed_out.connect(links.end_links)
        identity.deleting.connect(belongings.leave_all_tables)
        identity.downloads["tables"] = belongings.describe_tables
