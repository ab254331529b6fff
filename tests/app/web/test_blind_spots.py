"""A page never says that all is well about what jobcrawl could not see."""

from parsel import Selector

from jobcrawl.demo.sites import Job


def text_of(client, path):
    page = client.get(path, headers={"Accept-Language": "ko"}).raise_for_status()
    return " ".join(Selector(page.text).css("main").xpath("string()").get().split())


def test_offline_is_said_once_and_blames_no_source(world, scene, client):
    scene.begin(board=True)
    world.go_offline()
    world.next_day()
    world.go_online()
    today = text_of(client, "/")
    assert today.count("인터넷이 끊겼을 수 있습니다") == 1
    assert "지금까지 읽은 곳에는 새 소식이 없습니다" in today
    assert text_of(client, "/sources").count("연결 안 됨") == 2


def test_a_name_that_has_never_matched(world, scene, client):
    world.add("jumpit", "--keyword", "백앤드")
    world.collect()
    for path in ("/sources", "/sources/1"):
        assert "지금까지 “백앤드”에 맞는 공고가 하나도 없었습니다" in text_of(client, path)


def test_a_watch_whose_source_is_removed(world, scene, client):
    scene.begin(board=True)
    world.cli("watch", "add", "한빛", "--source", 1)
    assert "“한빛” 관심 조건은" in text_of(client, "/sources/1/remove")
    assert "The watch '한빛'" in world.cli("source", "remove", 1, "--yes").out
    scene.board.append(Job(1, "백엔드 개발자"))
    world.next_day()
    for path in ("/", "/watches"):
        assert "“한빛” 관심 조건의 수집처가 삭제되었습니다" in text_of(client, path)
    assert "백엔드 개발자" in text_of(client, "/")
    assert "삭제된 수집처" in text_of(client, "/watches/1")
    world.cli("watch", "edit", "한빛", "--include", "백엔드")
    world.cli("watch", "edit", "한빛", "--source", "")
    assert [(each["matches"], each["warnings"]) for each in world.json("watch", "list")] == [
        (1, [])
    ]
