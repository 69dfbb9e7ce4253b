"""Following a lesson as a newcomer does: by using whatever the page points at."""

from spieltisch.web.screens.chesapeake.lessons import LESSONS

MOST_CLICKS = 12


def figures(person):
    return person.find("#in-sight dd").all_inner_texts()


def take_step(person, step, look=lambda: None):
    """`look` is called before each click."""
    number = person.find("#coach").get_attribute("data-step")
    for _click in range(MOST_CLICKS):
        look()
        pointed = person.find(".pointed-at")
        assert pointed.count() == 1, f"nothing is pointed at in: {step.say}"
        if pointed.get_attribute("type") == "number":
            pointed.fill(str(step.move.price))
        elif step.move is None and len(step.points_at) == 1:  # it is only to be looked at
            person.click("#next")
        else:
            person.click(pointed)
        if person.find("#coach").get_attribute("data-step") != number:
            return
    raise AssertionError(f"the pointer leads nowhere in: {step.say}")


def begin(person, lesson=LESSONS[0]):
    person.page.goto("/learn/18chesapeake/")
    person.follow(f"#lesson-{lesson.key} button")
