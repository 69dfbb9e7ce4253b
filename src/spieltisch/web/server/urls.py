from django.urls import include, path

from spieltisch.web.pages import (
    account,
    app,
    courses,
    errors,
    files,
    home,
    joining,
    legal,
    membership,
    new_table,
    rules,
    signing_in,
)
from spieltisch.web.pages.table import pace
from spieltisch.web.pages.table import views as table
from spieltisch.web.plans import imports
from spieltisch.web.server.health import health

urlpatterns = [
    path("t/<slug:table_id>/do/hint", table.hint),
    path("t/<slug:table_id>/do/<slug:name>", table.do, name="do"),
    path("", home.home, name="home"),
    path("health", health),
    path("api/", include("spieltisch.web.api.urls")),
    path("language", account.set_language, name="language"),
    path("sign-in", signing_in.sign_in, name="sign_in"),
    path("me/", account.me, name="me"),
    path("me/begin", account.begin, name="begin"),
    path("me/name", account.rename, name="rename"),
    path("me/away", account.set_away, name="set_away"),
    path("me/code", account.make_code, name="make_code"),
    path("me/recovery", account.make_recovery_link, name="make_recovery_link"),
    path("me/devices", account.remove_device, name="remove_device"),
    path("me/sign-out", account.sign_out, name="sign_out"),
    path("me/switches", account.set_switches),
    path("me/download", account.download, name="download_player"),
    path("me/delete", account.delete, name="delete_player"),
    path("me/alerts/", include("spieltisch.web.alerts.urls")),
    path("club/", include("spieltisch.web.club.urls")),
    path("membership", membership.join, name="membership"),
    path("imprint", legal.page, {"key": "imprint"}, name="imprint"),
    path("privacy", legal.page, {"key": "privacy"}, name="privacy"),
    path("app.webmanifest", app.manifest, name="manifest"),
    path("worker.js", app.worker),
    path("offline", app.offline),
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
    path("t/<slug:table_id>/links", joining.show_links, name="links"),
    path("t/<slug:table_id>/read", pace.mark_read),
    path("t/<slug:table_id>/delete", table.delete, name="delete"),
    path("t/<slug:table_id>/download", files.download, name="download"),
    path("t/<slug:table_id>/review/", include("spieltisch.web.review.urls")),
]

handler404 = errors.not_found
handler500 = errors.server_fault
