from tests.web.conftest import client, scene, serve  # noqa: F401
