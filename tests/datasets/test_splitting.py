import pytest

from snippets import datasets


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sets") / "stickers"
    datasets.write_stickers(folder)
    return folder


def scenes(photos):
    return {photo.path.stem[:-1] for photo in photos}


def test_shots_of_one_scene_stay_together(folder):
    photos, said = datasets.read(folder), []
    train, val, test = parts = datasets.split(photos, said.append)
    assert sum(map(len, parts)) == len(photos) > len(scenes(photos))
    assert sum(len(scenes(part)) for part in parts) == len(scenes(photos))
    assert (len(train) > 4 * len(val), len(train) > 4 * len(test), said) == (True, True, [])


def test_a_given_split_is_kept_and_its_leak_is_named(folder):
    photos, said = datasets.read(folder), []
    for photo in photos:
        photo.part = {"000b": "test", "001a": "val"}.get(photo.path.stem, "train")
    _, val, test = datasets.split(photos, said.append)
    assert (scenes(val), scenes(test)) == ({"001"}, {"000"})
    assert said == ["000b.jpg: it looks like 000a.jpg, a training photo"]


def test_too_few_photos_are_refused(folder):
    with pytest.raises(ValueError, match="Label more"):
        datasets.split(datasets.read(folder)[:3])


def test_a_folder_that_exists_is_never_written_to(tmp_path):
    datasets.write_stickers(tmp_path)
    assert list(tmp_path.iterdir()) == []
