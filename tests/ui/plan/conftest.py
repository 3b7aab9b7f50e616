import pytest

from tests.ui.story import first_task, review, second_task


@pytest.fixture
def reviewing(window, model):
    return review(window, model)


@pytest.fixture
def finished(reviewing, model):
    """The plan is carried out, and the dock shows its run."""
    model.play(*first_task(), *second_task())
    reviewing.click("Approve plan")
    reviewing.shows("Both tasks are done.")
    reviewing.idle()
    return reviewing
