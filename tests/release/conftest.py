import shutil

import pytest

from tests.release.common import RELEASES


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request, tmp_path):
    """A copy of one release's files, since opening a file may change it."""
    return shutil.copytree(request.param, tmp_path / request.param.name)
