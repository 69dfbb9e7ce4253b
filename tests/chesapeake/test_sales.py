from itertools import product

from spieltisch.chesapeake.rules import shares
from spieltisch.chesapeake.state import Corporation


def test_the_largest_sale_is_the_last_that_is_not_refused():
    for mine, theirs, pool, size in product(
        range(0, 80, 10), range(0, 50, 10), (0, 20, 50, 70), (20, 30)
    ):
        president = 0 if mine >= theirs else 1
        c = Corporation("B&O", (mine, theirs, 0), size, pool=pool, president=president, par=70)
        allowed = [count for count in range(1, 11) if not shares.sale_refusal(c, 0, count)]
        assert allowed == list(range(1, shares.most_for_sale(c, 0) + 1))
