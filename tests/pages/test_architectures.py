import pytest


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("lenet_total", 61_706),
        ("stacking.one_large", 102_464),
        ("stacking.two_small", 73_856),
        ("vgg16.trunk", 14_714_688),
        ("saving.direct", 153_632),
        ("saving.both", 15_920),
        ("googlenet.total", 6_998_552),
        ("bottleneck.total", 70_016),
        ("bottleneck.plain", 1_180_160),
        ("resnet50", 25_636_712),
        ("tuned.total", 2_588_490),
        ("tuned.trainable", 330_506),
        ("lenet-flat-length.right", 256),
        ("narrowed-branch-params.right", 22_624),
        ("dense-block-channels.right", 96),
    ],
)
def test_the_worked_values(shown, key, value):
    assert shown(key) == value


def test_vgg_is_both_deeper_and_larger_than_alexnet(shown):
    assert (shown("depths.alexnet"), shown("depths.vgg16")) == (8, 16)
    assert (shown("alexnet_total"), shown("vgg16.total")) == (62_378_344, 138_357_544)


def test_a_dense_blocks_channels_grow_by_a_constant(shown):
    assert shown("densenet.output").startswith("[64, 96, 128, 160, 192, 224, 256]")


def test_the_classification_set_is_not_the_detection_set(results):
    cited = results.entries("cited")
    assert cited["imagenet.images"]["numbers"] == ["1,281,167"]
    assert cited["ilsvrc_kit.detection_images"]["numbers"] == ["456,567"]


def test_training_leaves_a_frozen_backbone_alone(shown):
    assert shown("frozen.output").endswith("backbone unchanged: True")
