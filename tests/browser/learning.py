"""Following a lesson as a newcomer does: by using whatever the page points at."""

MOST_CLICKS = 12


def figures(person):
    return person.find("#in-sight dd").all_inner_texts()


def take_step(person, step):
    same_step = f'#coach[data-step="{person.find("#coach").get_attribute("data-step")}"]'
    for _click in range(MOST_CLICKS):
        pointed = person.find(".pointed-at")
        assert pointed.count() == 1, f"nothing is pointed at in: {step.say}"
        if person.first_of('.pointed-at[type="number"]'):
            pointed.fill(str(step.move.price))
        elif step.move is None and len(step.points_at) == 1:  # it is only to be looked at
            person.click_at_once("#next")
        else:
            person.click_at_once(".pointed-at")
        if not person.first_of(same_step):
            return
    raise AssertionError(f"the pointer leads nowhere in: {step.say}")


def begin(person, lesson):
    person.send_form(f"/learn/18chesapeake/{lesson.key}", {})
