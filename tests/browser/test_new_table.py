import pytest
from playwright.sync_api import expect

from tests.browser.railroading import saved_game


@pytest.mark.parametrize(
    ("game", "option"),
    [("salamanca", "start_tiles"), ("18chesapeake", "pool_limit_in_emergency")],
)
def test_the_choice_of_rules_sets_the_options_and_follows_them(person, game, option):
    host = person()
    host.page.goto(f"/new/{game}/")
    summarised, published = map(host.page.get_by_label, ("As summarised", "As published"))
    box = host.find(f'[name="{option}"]')
    expect(summarised).to_be_checked()
    expect(box).not_to_be_checked()
    host.click(published)
    expect(box).to_be_checked()

    host.click("summary")
    host.click(box)
    expect(host.find("#rule-set :checked")).to_have_count(0)
    host.click(box)
    expect(published).to_be_checked()
    host.click(summarised)
    expect(box).not_to_be_checked()


def test_a_preset_sets_the_options_of_the_game(person):
    host = person()
    host.page.goto("/new/18chesapeake/")
    host.click("summary")
    host.click("button:text('Off the Rails')")
    expect(host.page.get_by_label("As published")).to_be_checked()
    host.follow("#start")
    options = saved_game(host).options
    assert options.off_the_rails and options.pool_limit_in_emergency
