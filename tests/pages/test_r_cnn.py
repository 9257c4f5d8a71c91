import pytest

from snippets.core import iou


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("positions", 45),
        ("count", 2_025),
        ("proposals", 2_000),
        ("slow_seconds", 50),
        ("fast_seconds", 2),
        ("faster_seconds", 0.2),
        ("speed_up.slow", 1),
        ("speed_up.fast", 25),
        ("speed_up.faster", 250),
        ("fps", 5),
        ("slow_map", 66.0),
        ("fast_map", 66.9),
    ],
)
def test_the_lectures_values(shown, key, value):
    assert shown(key) == value


def test_faster_r_cnn_scores_more_than_the_slide_says(shown):
    assert shown("faster_map_on_slide") == 66.9
    assert shown("faster_map") == 69.9


def test_miscounted_windows(shown):
    assert (shown("one_short.count"), shown("finer.count")) == (1_936, 7_921)


def test_nms_leaves_one_window_on_each_object(shown):
    assert [shown(f"photo.{key}") for key in ("windows", "confident", "kept")] == [81, 11, 2]
    assert shown("search.output").splitlines()[2:] == [
        "space shuttle (160, 0, 256, 96)",
        "football helmet (140, 160, 236, 256)",
    ]


def test_roi_pooling_keeps_the_largest_value_of_each_bin(shown):
    assert (shown("roi.cells"), shown("roi.pooled")) == ([1, 2, 5, 6], [7, 5, 6, 9])


def test_the_rpn_scores_nine_anchors_in_each_cell(shown):
    assert (shown("anchor.width"), shown("anchor.height")) == (91, 181)
    assert shown("anchor.total") == 6_084


def test_the_questions_keys(shown):
    assert shown("count-windows.right") == 121
    assert shown("faster-over-fast.right") == 10
    assert shown("roi-pooled-shape.right") == [7, 7, 256]


def test_an_oblong_image_has_its_own_count_each_way(shown):
    assert [shown(f"oblong.{key}") for key in ("columns", "rows", "count")] == [14, 8, 112]
    assert (shown("windows-to-seconds.count"), shown("windows-to-seconds.right")) == (91, 1.82)


def test_the_rpn_reads_a_map_at_its_own_stride(shown):
    assert (shown("anchor.stride"), shown("anchor.image")) == (16, [416, 416])


def test_merged_regions_include_one_on_each_cow(results):
    regions = results.entries("r_cnn")["r-cnn-figure"]["data"]["searched"]
    for cow in [(18, 159, 394, 375), (34, 98, 122, 153), (329, 101, 386, 147)]:
        assert max(iou(region, cow) for region in regions) > 0.5
