from session import samples


def test_no_sample_cites_a_lecture_that_users_do_not_have():
    texts = [
        path.read_text(encoding="utf-8") for path in samples.FOLDER.rglob("*") if path.suffix in (".json", ".toml")
    ]
    assert len(texts) > 8
    assert not any("lecture" in text for text in texts)
