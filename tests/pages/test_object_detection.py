import pytest


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("length", 8),
        ("ignored", 7),
        ("centred.target", [1, 0.5, 0.5, 0.5, 0.5, 0, 1, 0]),
        ("driving_length", 85),
    ],
)
def test_the_lectures_values(shown, key, value):
    assert shown(key) == value


def test_height_comes_before_width(shown):
    assert shown("car.target") == [1, 0.65, 0.55, 0.3, 0.5, 0, 1, 0]
    assert (shown("car.width"), shown("car.height")) == (200, 60)
    assert (shown("car.swapped.width"), shown("car.swapped.height")) == (120, 100)


def test_two_touching_cars_make_one_semantic_region(shown):
    assert (shown("street.cars"), shown("street.regions")) == (2, 1)


def test_an_empty_image_is_charged_for_objectness_alone(shown):
    assert shown("with_car.total") == 0.12
    assert shown("without.total") == shown("without.object") == 0.64
    assert shown("unmasked") == 2.155


def test_the_questions_keys(shown):
    assert shown("target-length.right") == 25
    assert shown("write-the-target.right") == [1, 0.2, 0.5, 0.6, 0.2, 1, 0, 0]
    assert shown("target-left-edge.right") == 250


def test_a_target_leads_back_to_its_corners_at_any_size(shown):
    assert [shown(f"back.{corner}") for corner in ("x1", "y1", "x2", "y2")] == [160, 80, 360, 140]
    assert shown("target-after-resizing.right") == 80
