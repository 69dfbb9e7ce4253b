from django.apps import AppConfig


class OrdersConfig(AppConfig):
    name = "spieltisch.web.orders"

    def ready(self) -> None:
        from spieltisch.web.live import autoplay
        from spieltisch.web.orders import controls, keeping
        from spieltisch.web.pages import extras

        extras.under_controls.append(controls.draw_orders)
        extras.stylesheets.append("orders/orders.css")
        autoplay.hooks.append(keeping.carry_out)
        autoplay.finders.append(keeping.waiting_tables)
