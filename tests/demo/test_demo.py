import os

import pytest

pytestmark = pytest.mark.long


def test_the_demo_ends_with_every_section_and_touches_nothing_of_the_users(world):
    settings = dict(os.environ)
    story, _, digest = world.cli("demo").out.partition("That morning's digest:")
    assert "answered HTTP 503" in story
    assert "D-7" in digest
    expected = {
        "Your jobs": "1차 면접: tomorrow 14:00",
        "Source trouble": "달빛커머스",
        "Closing": "Android 개발자",
        "New": "플랫폼 엔지니어",
        "Changed": "시니어 데이터 엔지니어",
        "Reopened": "프로덕트 디자이너",
        "Gone": "정보보안 담당자",
    }
    sections = [section.splitlines() for section in digest.strip().split("\n\n")[1:]]
    for (heading, subject), (title, line, *_) in zip(expected.items(), sections, strict=False):
        assert title.startswith(heading)
        assert subject in line
    assert len(sections) >= len(expected)
    assert (world.json("source", "list"), world.server.hits) == ([], [])
    assert dict(os.environ) == settings
