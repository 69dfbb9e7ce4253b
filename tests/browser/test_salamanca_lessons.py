import pytest
from playwright.sync_api import expect


def begin(learner, lesson):
    learner.page.goto("/learn/salamanca/")
    learner.follow(f"#lesson-{lesson} button")


@pytest.mark.parametrize(
    ("language", "phone", "money", "verdict"),
    [("en", False, "doubloons", "Ana wins with"), ("de", True, "Dublonen", "Ana gewinnt mit")],
)
def test_the_whole_tutorial_by_following_the_pointer(person, language, phone, money, verdict):
    learner = person(language=language, phone=phone)
    begin(learner, "cards")
    purses = []
    for _press in range(100):
        if learner.find("#new-game").count():
            break
        if learner.find("#next-lesson").count():
            purses.append(learner.find("#sal-money").inner_text().strip())
            learner.follow("#next-lesson")
        else:
            learner.click("#next" if learner.find("#next").count() else ".pointed-at")
    assert purses == [f"{amount} {money}" for amount in (0, 0, 0, 7, 12, 14, 18, 22, 22)]
    expect(learner.find("#log")).to_contain_text(f"{verdict} 71 {money}")


def test_a_wrong_move_is_explained_and_changes_nothing(person):
    learner = person()
    begin(learner, "laying")
    learner.click("#sal-take-A")
    played = learner.played
    learner.click("#sal-claim")
    learner.click("#sal-c3")
    expect(learner.find("#toast")).to_contain_text("stays ownerless for good")
    expect(learner.find(".pointed-at")).to_have_id("sal-claim")
    assert learner.played == played
