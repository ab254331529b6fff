import pytest

from jobcrawl.crawl.redaction import redact


@pytest.mark.parametrize(
    ("key", "echo"),
    [
        ("ab/cd+e&f=", "ab/cd+e&f="),
        ("ab/cd+e&f=", "ab%2Fcd%2Be%26f%3D"),
        ("ab/cd+e&f=", r"ab\/cd+e&f="),
        ("ab/cd+e&f=", "ab/cd+e&amp;f="),
        ("ab%2Fcd%3D", "ab/cd="),
        ("ab%2Fcd%3D", "ab%252Fcd%253D"),
    ],
)
def test_a_key_is_masked_however_a_site_echoes_it(monkeypatch, key, echo):
    monkeypatch.setenv("JOBCRAWL_SITE_KEY", key)
    assert redact(f"<{echo}>") == "<REDACTED>"
