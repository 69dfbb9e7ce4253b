from django.urls import path

from spieltisch.web.review import views

urlpatterns = [
    path("rounds.csv", views.table_by_round, name="review-table"),
    path("pictures/<int:at>/<slug:which>.svg", views.picture, name="review-picture"),
]
