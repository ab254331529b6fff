from dataclasses import replace

import pytest

from tests.app.members.sharing import DESIGN, SERVER
from tests.members import Member


@pytest.fixture
def mina(scene):
    """She and the owner follow the company's site, and have had their first digests."""
    scene.company += [replace(SERVER), replace(DESIGN)]
    scene.begin()
    member = Member(scene, "mina").follow()
    scene.send()
    member.send()
    return member
