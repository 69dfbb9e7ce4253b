from django.urls import path

from spieltisch.web.alerts import panel

urlpatterns = [
    path("service", panel.add_service, name="add_service"),
    path("push", panel.add_push, name="add_push"),
    path("remove", panel.remove, name="remove_channel"),
    path("test", panel.test, name="test_channel"),
]
