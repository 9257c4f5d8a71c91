def test_three_of_the_hundred_queries_find_something(shown):
    assert (shown("query_count"), shown("columns"), shown("empty")) == (100, 92, 97)
    best = shown("ranking.output").splitlines()[1:4]
    assert [" ".join(line.split()[1:-2]) for line in best] == ["cup", "dining table", "spoon"]


def test_objects_that_coco_lacks_get_other_names(shown):
    names = [line.split()[1] for line in shown("mistakes.output").splitlines()]
    assert sorted(names) == ["motorcycle", "motorcycle", "person", "truck"]


def test_nms_changes_nothing_until_the_threshold_is_low(shown):
    rows = [tuple(map(float, line.split())) for line in shown("sweep.output").splitlines()[1:]]
    assert rows == [(0.9, 1, 1), (0.7, 1, 1), (0.5, 4, 4), (0.3, 4, 4), (0.1, 10, 5)]
    assert shown("best_removed") == 0.24


def test_a_stricter_nms_removes_one_of_the_motorcycles(shown):
    assert shown("tighter.threshold") < shown("tighter.iou") < shown("iou_threshold")
    assert (shown("tighter.before"), shown("tighter.after")) == (4, 3)


def test_confident_duplicates_can_happen(shown):
    assert [shown(f"twice.{key}") for key in ("threshold", "before", "after")] == [0.7, 9, 7]


def test_the_mistakes_change_at_the_standard_size(shown):
    assert (shown("side"), shown("full.side")) == (480, 800)
    assert [" ".join(line.split()[1:]) for line in shown("standard.output").splitlines()] == [
        "person kept",
        "cell phone kept",
        "wine glass kept",
        "person removed",
    ]
