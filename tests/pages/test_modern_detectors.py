def test_detr_finds_each_object_once_without_nms(shown):
    assert shown("detect.output").splitlines() == [
        "boxes: (100, 4)",
        "query 59: dining table 0.99",
        "query 71: cup 1.00",
        "query 92: spoon 0.99",
    ]
    assert (shown("coffee.found"), shown("coffee.empty")) == (3, 97)


def test_several_empty_queries_also_box_the_spoon(shown):
    assert shown("coffee.near_spoon") > 1


def test_an_anchor_free_box_is_a_point_and_four_distances(shown):
    corners = [shown(f"free.{side}") for side in ("x1", "y1", "x2", "y2")]
    assert corners == [70, 40, 150, 100]


def test_the_neck_joins_maps_only_at_one_resolution(shown):
    assert (shown("small.joined"), shown("small.fused")) == ([20, 20, 192], [20, 20, 32])
    assert shown("small.unequal") == "ValueError"


def test_the_head_gives_one_box_for_each_cell(shown):
    assert shown("small.boxes") == 2_100


def test_the_best_matching_beats_the_greedy_one(shown):
    assert (shown("match.best"), shown("match.greedy")) == (0.7, 0.9)
    assert shown("matching.output").splitlines()[0] == "('B', 'A') 0.7"


def test_the_questions_keys(shown):
    assert shown("fpn-joined-shape.right") == [26, 26, 384]
    assert shown("unmatched-queries.right") == 93
    assert shown("anchor-free-iou.right") == 0.67


def test_chained_poolings_reach_as_far_as_the_wide_ones_of_spp(shown):
    assert shown("sppf_reach") == [5, 9, 13]


def test_attention_is_a_mean_weighted_by_softmax(shown):
    weights = [shown(f"attend.weight.{cell}") for cell in ("spoon", "cup", "table")]
    assert (weights, shown("attend.mixed")) == ([0.665, 0.245, 0.09], 6.4)
