"""What Hypothesis draws from, and what a check must make of it."""

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays, scalar_dtypes

from pcagrader import assess

quick = settings(derandomize=True, deadline=None, max_examples=100, database=None)
seeds = st.integers(0, 2**32)
scales = st.integers(-12, 12).map(lambda power: 10.0**power)
anything = st.recursive(
    st.none()
    | st.just(...)
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.complex_numbers()
    | st.fractions()
    | st.text(max_size=5)
    | arrays(scalar_dtypes(), array_shapes(min_dims=0, max_dims=3, min_side=0, max_side=4))
    | arrays(float, st.tuples(st.integers(10, 24), st.integers(2, 3))),
    lambda inner: (
        st.lists(inner, max_size=3) | st.tuples(inner, inner) | st.dictionaries(st.text(max_size=2), inner, max_size=2)
    ),
    max_leaves=5,
)


def assert_gets_a_verdict(exercise, value):
    answer = value if exercise.request(0).mode == "read" else lambda *_: value
    verdict = assess(exercise.id, answer)
    assert 0 <= verdict.score <= verdict.max
    assert verdict.message.startswith(("Correct", "Not yet", "Not started"))
