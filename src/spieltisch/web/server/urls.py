from django.urls import include, path
from django.views.i18n import set_language

from spieltisch.web.pages import courses, errors, files, home, joining, new_table, rules
from spieltisch.web.pages.table import views as table
from spieltisch.web.plans import imports
from spieltisch.web.server.health import health

urlpatterns = [
    path("t/<slug:table_id>/do/hint", table.hint),
    path("t/<slug:table_id>/do/<slug:name>", table.do, name="do"),
    path("", home.home, name="home"),
    path("health", health),
    path("api/", include("spieltisch.web.api.urls")),
    path("language", set_language, name="language"),
    path("pictures/<slug:game>.svg", home.picture, name="picture"),
    path("new/<slug:game>/", new_table.new_table, name="new"),
    path("open", files.open_file, name="open"),
    path("review/", imports.form, name="import"),
    path("review/open", imports.review_a_file, name="import-file"),
    path("", include("spieltisch.web.puzzles.urls")),
    path("rules/<slug:game>/", rules.rules, name="rules"),
    path("rules/<slug:game>/rulebook", rules.book, {"key": "rulebook"}, name="rulebook"),
    path("rules/<slug:game>/aid", rules.book, {"key": "aid"}, name="aid"),
    path("learn/<slug:game>/", courses.course, name="course"),
    path("learn/<slug:game>/<slug:key>", courses.begin, name="lesson"),
    path("join/<slug:invitation>", joining.join, name="join"),
    path("k/<slug:token>", joining.use_key, name="key"),
    path("t/<slug:table_id>/", table.table, name="table"),
    path("t/<slug:table_id>/delete", table.delete, name="delete"),
    path("t/<slug:table_id>/download", files.download, name="download"),
    path("t/<slug:table_id>/review/", include("spieltisch.web.review.urls")),
]

handler404 = errors.not_found
handler500 = errors.server_fault
