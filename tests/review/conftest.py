import pytest

from subfit.review.opening import open_review
from tests.fitted_film import film, output  # noqa: F401


@pytest.fixture
def session(output):  # noqa: F811
    return open_review(output)
