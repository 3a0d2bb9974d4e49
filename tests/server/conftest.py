import pytest

from tests.support.helpers import write_second_releases_tables


@pytest.fixture(scope="session")
def few_tables(folder, tmp_path_factory):
    """Those of the default game. Reading them all would be half of a server's start."""
    few = tmp_path_factory.mktemp("few")
    write_second_releases_tables(few, folder, ["solo-12-high_shut-any-sum"])
    return few
