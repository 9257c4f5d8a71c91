"""ResNet-18 in the page, held against Keras, and given the photos that people really have."""

import json
import re
import shutil

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from snippets.core import grad_cam
from snippets.models.photos import photo, read_photo, square
from tests.browser.harness import Server, published
from tests.browser.live import PHOTOS, SHIPPED, Live

SIDE = 224
ASTRONAUT = SHIPPED / "astronaut.png"


@pytest.fixture(scope="module")
def keras_sees():
    """A photo's logits, its maps by layer, and GradientTape's heatmap for a class."""
    import tensorflow as tf
    from keras import Model

    from snippets.models.resnet import preprocess, resnet18

    resnet = resnet18()
    taps = {name: resnet.get_layer(f"{name}_relu").output for name in ("stem", "stage4")}
    both = Model(resnet.inputs[0], taps | {"logits": resnet.outputs[0]})

    def see(file, target=None):
        with tf.GradientTape() as tape:
            found = both(preprocess(square(read_photo(file), SIDE)))
            logits = found["logits"][0]
            score = logits[int(np.argmax(logits)) if target is None else target]
        heatmap = grad_cam(found["stage4"][0], tape.gradient(score, found["stage4"])[0])
        return {name: np.array(values[0]) for name, values in found.items()} | {"heatmap": heatmap}

    return see


@pytest.fixture(scope="module")
def names():
    from snippets.models.resnet import class_names

    return class_names()


def numbers(text):
    return [float(each) for each in re.findall(r"-?\d+\.?\d*", text.replace("−", "-"))]


def correlation(a, b):
    return np.corrcoef(np.ravel(a), np.ravel(b))[0, 1]


def test_top_class_and_heatmap_agree_with_keras_on_every_photo(page, keras_sees, names):
    live = Live(page, "heatmap")
    live.tick("Upsample")
    assert len(PHOTOS) >= 26
    correlations, logit_errors = [], []
    for file in PHOTOS:
        live.give(file)
        expected = keras_sees(file)
        said = live.result.inner_text()
        assert f"“{names[expected['logits'].argmax()]}”" in said, file.name
        correlations.append(correlation(live.heatmap(), expected["heatmap"]))
        logit_errors.append(abs(numbers(said)[-1] - expected["logits"].max()))
        assert correlations[-1] >= 0.99, file.name
    print(
        f"lowest correlation {min(correlations):.4f}, largest logit error {max(logit_errors):.2f}"
    )
    assert max(logit_errors) < 0.3

    live.give(ASTRONAUT)
    search = live.panel.get_by_role("searchbox")
    for typed, name in [(" Space-SHUTTLE", "space shuttle"), ("flagp", "flagpole")]:
        search.fill(typed)
        search.press("Enter")
        expect(live.result).to_contain_text(name)
        expected = keras_sees(ASTRONAUT, names.index(name))["heatmap"]
        assert correlation(live.heatmap(), expected) >= 0.99
    search.fill("<b>แมว")
    expect(live.panel.get_by_text("ImageNet has no class of that name")).to_be_visible()


def test_photo_carries_across_lessons_and_stays_on_the_device(page, keras_sees, violations):
    requests = []
    page.context.on("request", lambda request: requests.append(request))
    live = Live(page, "maps")
    expect(live.note).to_contain_text("one download of 14.")
    assert not [each for each in requests if each.url.endswith((".onnx", ".wasm"))]
    live.give(ASTRONAUT)
    expected = keras_sees(ASTRONAUT)
    for name in ("stem", "stage4"):
        row = live.panel.get_by_role("row", name=name).inner_text().removeprefix(name)
        *shape, zeros, blank = numbers(row)
        assert tuple(shape) == expected[name].shape
        assert zeros == pytest.approx(100 * np.mean(expected[name] == 0), abs=1)
        assert blank == pytest.approx(np.sum(expected[name].max(axis=(0, 1)) == 0), abs=3)
    live.tick("stage4")
    live.panel.get_by_role("button", name="Increase").click()
    live.panel.get_by_role("radio", name="channel 84").tap()
    peak = expected["stage4"][..., 84].max()
    assert numbers(live.result.inner_text())[-1] == pytest.approx(peak, rel=0.05)
    page.keyboard.press("ArrowRight")
    expect(live.result).to_contain_text("Channel 85")

    live = Live(page, "filters")
    live.reaches("live")
    live.tick("filter 40")
    at = live.place(live.panel.locator(".stage"))
    for row, column in [(0, 0), (111, 60), (30, 70)]:
        page.mouse.click(**at((column + 0.5) / 112, (row + 0.5) / 112))
        _, value, *cell = numbers(live.result.inner_text())
        worked = numbers(live.panel.locator(".working").inner_text())[-1]
        assert cell == pytest.approx([row, column], abs=1)
        true = expected["stem"][int(cell[0]), int(cell[1]), 40]
        assert [value, worked] == pytest.approx([true, true], abs=0.05)
        assert len(live.sums()) == 3
    live.panel.locator(".handle").press("ArrowDown")
    assert numbers(live.result.inner_text())[2:] == [cell[0] + 1, cell[1]]
    cells = np.reshape(numbers(live.panel.locator(".products").inner_text()), (-1, 2))
    red = numbers(live.panel.locator(".working .sum").first.inner_text())[0]
    assert cells.prod(axis=1).sum() == pytest.approx(red, abs=0.05)
    assert not violations(page)

    live = Live(page, "heatmap", folder="")
    live.reaches("live")
    expect(live.result).to_contain_text("football helmet")
    assert len(live.sums()) == 2
    live.press("ลบภาพของฉัน")
    expect(live.result).to_contain_text("espresso")
    assert "data:image" not in page.evaluate("JSON.stringify(localStorage)")
    assert {each.method for each in requests} == {"GET"}
    assert len([each for each in requests if each.url.endswith(".onnx")]) == 1


def test_covering_the_cup_hurts_by_finger_and_by_keyboard(page, violations):
    live = Live(page, "heatmap")
    live.press("Run this one")
    live.reaches("live")
    bare = live.heatmap()
    live.tick("Cover with a finger")

    def chance():
        expect(live.result).to_contain_text("→")
        live.reaches("live")
        return numbers(live.result.inner_text())[1]

    live.stroke([(0.25, 0.15), (0.7, 0.15), (0.7, 0.3), (0.25, 0.3), (0.25, 0.45), (0.7, 0.45)])
    assert chance() < 50
    assert correlation(live.heatmap(), bare) < 0.95
    live.press("Uncover")
    assert np.array_equal(live.heatmap(), bare)
    brush = live.panel.get_by_role("application")
    for key in [*["ArrowDown"] * 6, *["ArrowLeft"] * 7, "Space", *["ArrowRight"] * 14, "Space"]:
        brush.press(key)
    assert chance() > 50
    assert not violations(page)


def awkward_photos(folder):
    """Each file, and how far its pixels may be from Python's on average, out of 255."""
    cat = Image.fromarray(photo("chelsea"))
    turned = Image.Exif()
    turned[0x0112] = 6
    faded = cat.convert("RGBA")
    faded.putalpha(Image.linear_gradient("L").resize(cat.size))
    made = {
        "turned.JPG": (cat.rotate(90, expand=True), {"exif": turned}, 1),
        "transparent.png": (faded, {}, 1),
        "grey.jpg": (cat.convert("L"), {}, 1),
        "palette.gif": (cat.convert("P"), {}, 1),
        "cmyk.jpg": (cat.convert("CMYK"), {}, 2),
        "sixteen.png": (Image.fromarray(np.uint16(cat.convert("L")) * 257), {}, 1),
        "huge.jpg": (cat.resize((8000, 6000), Image.Resampling.NEAREST), {"exif": turned}, 2),
        "thin.png": (cat.resize((1, 20_001)), {}, 1),
        "wide.png": (cat.resize((9000, 12)), {}, 1),
        "ภาพ แมว.webp": (cat, {}, 1),
    }
    for name, (image, options, slack) in made.items():
        image.save(folder / name, **options)
        yield folder / name, slack


def test_awkward_photos_are_read_as_python_reads_them_and_bad_files_are_named(page, tmp_path):
    live = Live(page, "maps")
    for file, slack in awkward_photos(tmp_path):
        live.give(file)
        assert np.abs(live.photo() - square(read_photo(file), SIDE)).mean() < slack, file.name

    shown = live.photo()
    bad = {
        "empty.png": (b"", "can't be read"),
        "<b>notes.jpg": (b"not a photo", "can't be read"),
        "header.png": (ASTRONAUT.read_bytes()[:40], "can't be read"),
        "IMG_0001.HEIC": (b"\0\0\0\x18ftypheic" + bytes(100), "Save it as a JPEG"),
        "film.jpg": (bytes(50_000_001), "larger than 50 MB"),
    }
    for name, (contents, advice) in bad.items():
        (tmp_path / name).write_bytes(contents)
        live.give(tmp_path / name, "failed")
        expect(live.note).to_contain_text(re.compile(f"{re.escape(name)}.*{advice}"))
    assert np.array_equal(live.photo(), shown)


@pytest.mark.parametrize("file", ["network.onnx", "live/worker.*.js"])
def test_a_download_that_fails_says_so_and_can_be_tried_again(page, file):
    live = Live(page, "heatmap")
    page.context.route(f"**/{file}", lambda route: route.abort(), times=1)
    live.give(ASTRONAUT, "failed")
    expect(live.note).to_contain_text("download didn't finish")
    expect(live.result).to_contain_text("espresso")
    live.give(ASTRONAUT)
    expect(live.result).to_contain_text("football helmet")


def test_without_runtimes_the_recorded_results_show_and_nothing_is_offered(phone, site, tmp_path):
    shutil.copytree(site, tmp_path / "site", ignore=shutil.ignore_patterns("runtimes"))
    (tmp_path / "site/assets/runtimes").mkdir()
    index = published(site, "assets/runtimes/index.json")
    (tmp_path / "site/assets/runtimes" / index.name).write_text("{}")
    with Server(tmp_path / "site") as server:
        page = phone(base_url=server.url)
        for view, act, said in [
            ("maps", lambda it: it.tick("channel 11, blank"), "Channel 11 is blank"),
            ("filters", lambda it: it.tick("filter 63"), "Filter 63 responds most"),
            ("heatmap", lambda it: it.press("cup < 0.1%"), "“cup” has"),
        ]:
            live = Live(page, view)
            expect(live.note).to_contain_text("can't be run now")
            expect(live.panel.locator(".launcher button:visible")).to_have_count(0)
            act(live)
            expect(live.result).to_contain_text(said)


def test_network_and_its_runtime_are_at_most_fifteen_megabytes(site):
    index = json.loads(published(site, "assets/runtimes/index.json").read_text())
    files = [*index["onnx"]["files"].values(), *index["resnet"]["files"].values()]
    assert 10e6 < sum(file["compressed"] for file in files) <= 15e6
