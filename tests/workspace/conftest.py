import pytest

from tests.support.task import Task, numbered


@pytest.fixture
def task(project, base):
    project.write("f", numbered())
    project.commit()
    return Task(project, base / "store")
