from django.urls import path

from spieltisch.web.puzzles import views

urlpatterns = [
    path("puzzles/<slug:game>/", views.puzzles, name="puzzles"),
    path("puzzles/<slug:game>/begin", views.begin, name="puzzle"),
    path("guide/<slug:game>/", views.guide, name="guide"),
]
