from playwright.sync_api import expect


def test_the_whole_tutorial_by_following_the_pointer(person):
    learner = person(language="de", phone=True)
    learner.page.goto("/learn/salamanca/")
    learner.follow("#lesson-cards button")
    purses = []
    for _press in range(100):
        control = learner.first_of("#new-game", "#next-lesson", "#next") or ".pointed-at"
        if control == "#new-game":
            break
        if control == "#next-lesson":
            purses.append(learner.find("#sal-money").text_content().strip())
            learner.follow(control)
        else:
            learner.click_at_once(control)
    assert purses == [f"{amount} Dublonen" for amount in (0, 0, 0, 7, 12, 14, 18, 22, 22)]
    expect(learner.find("#log")).to_contain_text("Ana gewinnt mit 71 Dublonen")
    learner.follow("#language button")
    expect(learner.find("#log")).to_contain_text("Ana wins with 71 doubloons")
    expect(learner.find("#sal-money")).to_have_text("71 doubloons")


def test_a_wrong_move_is_explained_and_changes_nothing(person):
    learner = person()
    learner.send_form("/learn/salamanca/laying", {})
    learner.click("#sal-take-A")
    played = learner.played
    learner.click("#sal-claim")
    learner.click("#sal-c3")
    expect(learner.find("#toast")).to_contain_text("stays ownerless for good")
    expect(learner.find(".pointed-at")).to_have_id("sal-claim")
    assert learner.played == played
