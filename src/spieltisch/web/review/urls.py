from django.urls import path

from spieltisch.web.review import views

urlpatterns = [
    path("rounds.csv", views.table_by_round, name="review-table"),
    path("runs/<int:at>/<slug:which>.svg", views.run_picture, name="review-run"),
]
