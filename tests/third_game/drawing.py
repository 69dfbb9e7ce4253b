from html import escape


def draw(view):
    """A line for each seat, with its points and its card in the trick."""
    cards = dict(view.trick)
    lines = "".join(
        f'<text x="10" y="{30 + 30 * seat}">{escape(name)}: {view.points[seat]}</text>'
        f'<text x="280" y="{30 + 30 * seat}">{cards.get(seat, "")}</text>'
        for seat, name in enumerate(view.players)
    )
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 300 110">{lines}</svg>'
