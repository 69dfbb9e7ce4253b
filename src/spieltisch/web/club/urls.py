from django.urls import path

from spieltisch.web.club import by_hand, meeting, views

urlpatterns = [
    path("", views.club, name="club"),
    path("players/<slug:player_id>", views.player_page, name="player"),
    path("public", views.set_public, name="set_public"),
    path("enter", by_hand.enter, name="enter_result"),
    path("withdraw", by_hand.withdraw, name="withdraw_result"),
    path("decline/<slug:table_id>", meeting.decline, name="decline"),
]
