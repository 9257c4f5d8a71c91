import numpy as np
import pytest
from PIL import ExifTags, Image

from snippets.models.photos import photo, read_photo, resize, square


@pytest.mark.parametrize(
    ("name", "shape"),
    [("chelsea", (300, 451, 3)), ("coffee", (400, 600, 3)), ("astronaut", (512, 512, 3))],
)
def test_example_photos_are_uint8_rgb(name, shape):
    assert (photo(name).shape, photo(name).dtype) == (shape, np.uint8)


def test_an_unknown_photo_lists_the_choices():
    with pytest.raises(ValueError, match=r"'dog'.*chelsea.*coffee.*astronaut"):
        photo("dog")


def test_resize_keeps_the_proportions():
    assert resize(photo("coffee"), 100).shape == (100, 150, 3)
    assert resize(photo("coffee").swapaxes(0, 1), 100).shape == (150, 100, 3)


def test_square_takes_the_middle():
    stripes = np.zeros((40, 120, 3), np.uint8)
    stripes[:, 30:90] = 200
    assert np.array_equal(square(stripes, 20), np.full((20, 20, 3), 200))


@pytest.mark.parametrize(
    ("filename", "mode", "colour", "options", "expected"),
    [
        ("colour.jpg", "RGB", (200, 100, 50), {}, (200, 100, 50)),
        ("grey.jpg", "L", 90, {}, (90, 90, 90)),
        ("cmyk.jpg", "CMYK", (0, 255, 255, 0), {}, (255, 0, 0)),
        ("colour.png", "RGB", (200, 100, 50), {}, (200, 100, 50)),
        ("one-bit.png", "1", 1, {}, (255, 255, 255)),
        ("grey.png", "L", 90, {}, (90, 90, 90)),
        ("grey-16-bit.png", "I;16", 90 * 257, {}, (90, 90, 90)),
        ("grey-alpha.png", "LA", (0, 128), {}, (127, 127, 127)),
        ("palette.png", "P", (200, 100, 50), {}, (200, 100, 50)),
        ("palette-clear.png", "P", (200, 100, 50), {"transparency": 0}, (255, 255, 255)),
        ("half-clear.png", "RGBA", (255, 0, 0, 128), {}, (255, 127, 127)),
        ("clear.png", "RGBA", (0, 0, 0, 0), {}, (255, 255, 255)),
    ],
)
def test_each_kind_of_file_becomes_rgb(tmp_path, filename, mode, colour, options, expected):
    Image.new(mode, (24, 16), colour).save(tmp_path / filename, **options)
    rgb = read_photo(str(tmp_path / filename))
    assert (rgb.shape, rgb.dtype) == ((16, 24, 3), np.uint8)
    np.testing.assert_allclose(rgb[8, 12], expected, atol=2)


def test_a_phone_photo_is_turned_upright(tmp_path):
    upright = photo("chelsea")
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6  # to be shown a quarter turn clockwise
    Image.fromarray(np.rot90(upright)).save(tmp_path / "phone.jpg", exif=exif, quality=95)
    assert np.abs(read_photo(tmp_path / "phone.jpg") - upright.astype(int)).mean() < 3


@pytest.mark.parametrize("orientation", range(1, 9))
def test_every_orientation_gives_the_same_photo(tmp_path, orientation):
    upright = photo("chelsea")[:40, :60]
    turned = upright if orientation < 5 else upright.swapaxes(0, 1)
    flips = [(), (1,), (0, 1), (0,), (), (0,), (0, 1), (1,)][orientation - 1]
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    Image.fromarray(np.flip(turned, flips)).save(tmp_path / "phone.png", exif=exif)
    assert np.array_equal(read_photo(tmp_path / "phone.png"), upright)


@pytest.mark.filterwarnings("error")
def test_a_200_megapixel_photo_loads_upright_at_half_size(tmp_path):
    stored = Image.new("L", (16_320, 12_240), 40)
    stored.paste(220, (0, 0, 2_000, 12_240))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    stored.save(tmp_path / "phone.jpg", exif=exif)
    limit = Image.MAX_IMAGE_PIXELS
    rgb = read_photo(tmp_path / "phone.jpg")
    assert (rgb.shape, Image.MAX_IMAGE_PIXELS) == ((8_160, 6_120, 3), limit)
    np.testing.assert_allclose([rgb[0, 3_000, 0], rgb[-1, 3_000, 0]], [220, 40], atol=2)


def test_a_huge_png_is_halved_too(tmp_path, monkeypatch):
    monkeypatch.setattr("snippets.models.photos.FULL_SIZE_PIXELS", 100)
    Image.new("RGBA", (24, 16), (0, 0, 0, 0)).save(tmp_path / "clear.png")
    assert np.array_equal(read_photo(tmp_path / "clear.png"), np.full((8, 12, 3), 255))


def test_a_picture_past_the_limit_is_refused_with_advice(tmp_path):
    Image.new("1", (17_000, 17_000)).save(tmp_path / "map.png")
    with pytest.raises(ValueError, match=r"map\.png is 17000×17000.*256 megapixels.*smaller copy"):
        read_photo(tmp_path / "map.png")


def test_a_missing_or_unreadable_file_is_named(tmp_path):
    (tmp_path / "notes.jpg").write_text("not a picture")
    for name in ("absent.jpg", "notes.jpg"):
        with pytest.raises(OSError, match=name):
            read_photo(tmp_path / name)
