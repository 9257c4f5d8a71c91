"""What search puts first. The engine runs in Node, on the index of the built site."""

import json
import re
import tomllib

import pytest

from convnet_guide.outputs.search.words import fold
from convnet_guide.source.searches import read_searches
from tests.browser.harness import published
from tests.browser.searching import (
    FOLDERS,
    HEADING_QUERIES,
    QUERIES,
    ROOT,
    ask_node,
    help_links,
    in_traceback,
    label_of,
    missed,
    share_right,
)

each_language = pytest.mark.parametrize("language", FOLDERS)


@pytest.fixture
def firsts(site):
    def ask(language, queries):
        results = ask_node(site, language, list(queries))
        return {q: label_of(r[0]) if r else None for q, r in zip(queries, results, strict=True)}

    return ask


def built(site, name):
    return json.loads(published(site, f"assets/search/{name}.json").read_text("utf-8"))


def settings(name):
    return tomllib.loads((ROOT / "docs" / name).read_text("utf-8"))


@each_language
@pytest.mark.parametrize(("queries", "least"), [(QUERIES, 0.92), (HEADING_QUERIES, 0.95)])
def test_revision_queries_find_where_they_are_taught(site, language, queries, least):
    rows = [row for row in queries if row["lang"] == language]
    results = ask_node(site, language, [row["query"] for row in rows])
    assert share_right(rows, results) >= least, missed(rows, results)
    assert share_right(rows, results, within=3) >= 0.97, missed(rows, results, within=3)


@each_language
def test_every_slide_number_goes_to_its_heading(firsts, language):
    expected = {}
    for page in (ROOT / "docs/en").glob("[0-9]*.md"):
        for id, slides in re.findall(r'\{#(\S+) data-slides="(.*)"', page.read_text("utf-8")):
            for form in ("slide {}", "สไลด์ {}", "Slide{}", "สไลด์ที่{}", "หน้า {}", "p.{}"):
                expected |= {form.format(n): label_of(f"{page.name}#{id}") for n in slides.split()}
    assert len(expected) == 53 * 6
    assert firsts(language, expected) == expected


@each_language
@pytest.mark.parametrize(
    ("forms", "place"),
    [
        ("บทที่ 3|บท3|บทที่ ๓|บทที่สาม|lesson 3|Chapter 03|§3|lesson three|3rd lesson|3", "3#top"),
        ("บทที่สิบสาม|บทเรียนที่ 13|thirteenth lesson|ch.13|section 13", "13#top"),
        ("lesson 5 parameters|บทที่ 5 พารามิเตอร์", "5#cats-and-dogs"),
        ("lab 4|แล็บ 4|แลปที่ ๔", "detr#top"),
        ("slide 20|slides 20-21|what is on slide 20?|สไลด์หน้า ๒๐ คืออะไร", "7#steps"),
        ("415045|415,045|๔๑๕๐๔๕|415 045|415.045", "3#parameters"),
        ("44|#44|๔๔|silde 44|slid 44|sl 44|สะไล 44", "13#nms-walkthrough"),
        ("โยโลวี3|โยโล3|โยโลวีสาม|โยโลเวอร์ชัน 3|yolo วี3|yolo version 3", "14#top"),
        ("anker|ancker box|anchor คือไรอะ|wtf is an anchor lol|anchor คืออะไรอ่าาา", "13#anchors"),
        ("How many parameters does a conv layer have", "3#parameters"),
        ("debug nms", "practice-code#debug-nms"),
        ("4/28|๔/๒๘", "10#iou"),
        ("gradcam|Grad-CAM|grad cam|แกรดแคม", "7#steps"),
        ("แองเคอร์|แองเคอ|แอนเคอร์|แองเกอร์บ็อกซ์คืออะไร", "13#anchors"),
        ("backpropagation|แบ็คพรอพ", "learning#backpropagation"),
        ("ค่าความมั่นใจ|ค่ๅควๅมมั่นใจ", "13#confidence"),
        ("what is ResNet|What's ResNet?|ResNet คืออะไร|เรสเน็ต", "architectures#resnet"),
        ("what is VGG|วีจีจี|วีจีจีคืออะไร", "architectures#vgg"),
        ("what is LeNet|เลอเน็ต", "architectures#lenet"),
        ("what is ImageNet|อิมเมจเน็ต", "architectures#ilsvrc"),
        ("what is data augmentation", "deep-training#augmentation"),
        ("what is Fast R-CNN|fast rcnn คืออะไร", "11#fast"),
        ("what is DenseNet|เดนส์เน็ต", "architectures#densenet"),
        ("what is Keras|เคราส|เคราสคืออะไร", "1#functional"),
        ("what is CAM|what is a class activation map|CAM คืออะไร", "7#cam"),
        ("wide & deep|Wide and Deep", "2#wide-and-deep"),
        ("transpsed convolution", "dense-prediction#transposed-convolution"),
        ("darknet 53|Darknet-53|darknet53|ดาร์กเน็ต53", "14#architecture"),
        ("nsm|non max supression|เอ็นเอ็มเอสคือไรฟะ|yo wtf is nms ngl", "9#nms"),
        ("grad cma|gradcma", "7#steps"),
        ("get_wieghts", "6#get-weights"),
        ("detr queires|คิวรี่ของดีอีทีอาร์", "15#detr"),
        ("กูเกิลเน็ต|googlnet", "architectures#googlenet"),
        ("ทรานเฟอร์ เลินนิ่ง|ทรานสเฟอร์เลินนิ่งคือไร", "architectures#transfer-learning"),
        ("cheat sheet|cheatsheet", "revision#top"),
        ("slide 54|slide 0|lesson 99", None),
    ],
)
def test_every_way_of_typing_a_thing_lands_on_its_heading(firsts, language, forms, place):
    assert firsts(language, forms.split("|")) == dict.fromkeys(forms.split("|"), place)


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("th", {"ข้อเขียน": "practice-writing#top", "bias มีไว้ทำไมอะ": "forward-pass#neuron"}),
        ("th", {"ลอสเวท": "4#weighted-loss", "จารย์เน้นไร r-cnn": "11#highlighted"}),
        ("th", {"iou": "10#iou", "ฝึก iou": "practice#iou", "โค้ด iou": "10#iou-code"}),
        ("en", {"iou": "10#iou", "iou drills": "practice#iou", "iou python": "10#iou-code"}),
        ("en", {"what is a bias": "1#dense-parameters", "whats bias for": "forward-pass#neuron"}),
    ],
)
def test_how_a_thing_is_asked_for_decides_between_its_headings(firsts, language, expected):
    assert firsts(language, expected) == expected


def test_thai_spelling_of_a_name_finds_what_the_name_does(firsts):
    names = {"เคราส": "keras", "เทนเซอร์โฟลว์": "tensorflow", "นัมไพ": "numpy", "เอฟพีเอ็น": "fpn"}
    found = [*firsts("th", names).values()]
    assert all(found)
    assert found == [*firsts("th", names.values()).values()]


@each_language
def test_what_is_a_term_goes_to_where_it_is_taught(firsts, language):
    expected = {
        form.format(name): label_of(term["taught"])
        for name, term in settings("glossary.toml").items()
        for form in ("what is {}?", "{} คืออะไร")
    }
    assert firsts(language, expected) == expected


@each_language
def test_every_figure_is_found_by_its_heading(site, language):
    word = {"th": "ภาพโต้ตอบ", "en": "interactive"}[language]
    titles = {
        label_of(f"{page['url'].removeprefix('en/')}#{id}"): title
        for page in built(site, language)["pages"]
        for id, title, *_ in page["sections"]
    }
    rows = []
    for page in sorted((ROOT / "docs" / language).rglob("*.md")):
        for id, text in re.findall(r"(?s)\{#([\w-]+)(.*?)(?=\n#+ |$)", page.read_text("utf-8")):
            if re.search("data-(figure|explorer)=", text) and page.stem != "index":
                label = label_of(f"{page.name}#{id}")
                rows.append({"query": f"{word} {titles[label]}", "headings": label})
    assert rows
    shown = ask_node(site, language, [row["query"] for row in rows], "headings")
    assert missed(rows, shown, within=None) == []


@each_language
def test_each_error_finds_its_entry_whatever_its_names_and_shapes(firsts, language):
    expected, recorded = {}, []
    for entry in (ROOT / f"docs/{language}/help.md").read_text("utf-8").split("\n### ")[1:]:
        address = "help#" + re.search(r"\{#(.+)\}", entry)[1]
        for block in re.findall(r"(?s)```text\n(.*?)```", entry):
            recorded += [(address, " ".join(each.split())) for each in block.split("\n\n")]
    for address, message in recorded:
        own = re.sub(r"\d+", "224", re.sub(r"\b(cnn|conv|image|wide|hidden)\b", "my_net", message))
        for pasted in (message, own.partition(": ")[2], in_traceback(own)):
            expected[pasted] = label_of(address)
    assert len(set(expected.values())) >= 20
    assert firsts(language, expected) == expected


@each_language
def test_errors_are_found_in_other_wordings_and_in_part(firsts, language):
    expected = {
        'ValueError: Input 0 of layer "functional_3" is incompatible with the layer: expected '
        "shape=(None, 180, 180, 3), found shape=(32, 180, 3)": "help#input-shape",
        'ValueError: Layer "functional" expects 2 input(s), but it received 1 input tensors. '
        "Inputs received: [<tf.Tensor 'data:0' shape=(32, 8) dtype=float32>]": "help#input-count",
        "ValueError: For a model with multiple outputs, when providing the `metrics` argument as a "
        "list, it should have as many entries as the model has outputs. Received: "
        "metrics=['accuracy'] of length 1 whereas the model has 2 outputs.": "help#metrics",
        "ValueError: Graph disconnected: cannot obtain value for tensor KerasTensor(type_spec="
        "TensorSpec(shape=(None, 500), name='input_2')) at layer \"embedding_1\". The following "
        "previous layers were accessed without issue: []": "help#disconnected",
        "ValueError: Exception encountered when calling MaxPooling2D.call().\n\n\x1b[1mComputed "
        "output size would be zero or negative. Received: `inputs.shape=[None 1 1 1]`\x1b[0m\n\n"
        "Arguments received by MaxPooling2D.call():\n  • inputs=<KerasTensor>": "help#shrunk",
        "ValueError: too many values to unpack (expected 3)": "help#unpack",
        "ValueError: Shapes (None, 1) and (None, 10) are incompatible": "help#target-shape",
        "Shapes (32, 10) and (32, 7, 7, 10) are incompatible": "help#target-shape",
        "ValueError: `logits` and `labels` must have the same shape, received ((None, 2) vs "
        "(None, 1)).": "help#target-shape",
        "logits and labels must have the same shape": "help#target-shape",
        "\x1b[0;31mAttributeError\x1b[0m: 'Dense' object has no attribute "
        "'output_shape'": "help#output-shape",
        "ValueError: Input 0 of layer lstm is incompatible with the layer: expected ndim=3, found "
        "ndim=2. Full shape received: (None, 8)": "help#axes",
        "has never been called": "help#never-called",
        "no such layer": "help#no-layer",
        "graph disconnected": "help#disconnected",
    }
    assert firsts(language, expected) == expected


@each_language
def test_an_error_that_help_lacks_finds_nothing(firsts, language):
    errors = [
        "AttributeError: 'Sequential' object has no attribute 'predict_classes'",
        "'Conv2D' object has no attribute 'output_shapes'",
        "AttributeError: module 'keras' has no attribute 'layers'",
        "ModuleNotFoundError: No module named 'cv2'",
        "name 'model' is not defined",
        "KeyError: 'val_accuracy'",
        "ValueError: Input 0 of layer conv is incompatible with the layer",
        "ValueError: could not broadcast input array from shape (224,224,3) into shape (224,224)",
        "ValueError: Data cardinality is ambiguous. Make sure all arrays contain the same number",
        "ResourceExhaustedError: OOM when allocating tensor with shape[32,64,224,224]",
    ]
    pasted = errors + [in_traceback(error) for error in errors if "Error: " in error]
    assert firsts(language, pasted) == dict.fromkeys(pasted)


@each_language
def test_queries_are_folded_as_the_pages_were(site, language):
    texts = [*built(site, f"{language}-text").values(), *(row["query"] for row in QUERIES)]
    texts += [name for term in built(site, language)["glossary"] for name in term["names"]]
    assert ask_node(site, language, texts, "fold") == [fold(text) for text in texts]


def test_listed_searches_and_help_entries_name_real_headings(site, results):
    headings = {label_of(address) for address in built(site, "th-text")}
    searches = read_searches(results.project)
    listed = {label_of(each.heading) for each in searches}
    assert listed and {*listed, *help_links().values()} - headings == set()


def test_index_holds_no_answers(site, firsts):
    text = " ".join(built(site, "en-text").values())
    assert firsts("en", ["41344"])["41344"]
    assert firsts("en", ["1568"]) == {"1568": None}
    assert "Leaving out the biases" in text
    assert "You left out the biases" not in text
