from django.apps import AppConfig


class OrdersConfig(AppConfig):
    name = "spieltisch.web.orders"

    def ready(self) -> None:
        from spieltisch.web.live import autoplay
        from spieltisch.web.orders import controls, service
        from spieltisch.web.pages.table.game import GamePage
        from spieltisch.web.tables import links

        GamePage.more_controls.append(controls.draw_orders)
        GamePage.stylesheets.append("orders/orders.css")
        autoplay.hooks[service.carry_out] = service.has_orders
        autoplay.finders.append(service.waiting_tables)
        links.renewed.connect(service.follow_token)
