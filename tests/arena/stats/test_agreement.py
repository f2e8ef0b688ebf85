import pytest
from hypothesis import given
from hypothesis import strategies as st

from spades_arena.stats.agreement import FEWEST_ANSWERS, agreements

fingerprints = st.lists(st.text("abc-", min_size=12, max_size=12), min_size=1, max_size=3)


@given(fingerprints, fingerprints, st.sampled_from([1, 20]))
def test_it_is_the_share_of_equal_moves_where_both_answered(some, others, repeats):
    some, others = ([text * repeats for text in each] for each in (some, others))
    found = agreements(some, others)
    for row, one in enumerate(some):
        for column, other in enumerate(others):
            same = [a == b for a, b in zip(one, other, strict=True) if "-" not in (a, b)]
            assert found[row, column] == pytest.approx(sum(same) / max(len(same), FEWEST_ANSWERS))
