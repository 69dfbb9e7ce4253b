"""Following a lesson as a newcomer does: by using whatever the page points at."""

MOST_CLICKS = 12


def figures(person):
    return person.find("#in-sight dd").all_inner_texts()


def take_step(person, step, before_each_press=lambda: None):
    same_step = f'#coach[data-step="{person.find("#coach").get_attribute("data-step")}"]'
    for _click in range(MOST_CLICKS):
        before_each_press()
        pointed = person.find(".pointed-at")
        is_only_read = step.move is None and len(step.points_at) <= 1
        assert pointed.count() == bool(step.move or step.points_at), (
            f"nothing is pointed at in: {step.say}"
        )
        if person.first_of('.pointed-at[type="number"]'):
            pointed.fill(str(step.move.price))
        elif is_only_read:
            person.click_at_once("#next")
        else:
            person.click_at_once(".pointed-at")
        if not person.first_of(same_step):
            return
    raise AssertionError(f"the pointer leads nowhere in: {step.say}")


def begin(person, lesson, game="18chesapeake"):
    person.send_form(f"/learn/{game}/{lesson.key}", {})
