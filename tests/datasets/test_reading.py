"""Label files as tools really save them. Each format must give the same boxes."""

import json

import numpy as np
import pytest
from PIL import Image, ImageOps

from snippets import datasets

CAT = ("แมว", (10, 20, 50, 40))


def photo(file, size=(100, 80), orientation=1):
    file.parent.mkdir(parents=True, exist_ok=True)
    exif = Image.Exif()
    exif[0x0112] = orientation
    Image.new("RGB", size).save(file, exif=exif)


def write(file, text):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(text if isinstance(text, bytes) else text.encode())


def voc(*boxes, size=(100, 80), name="a.jpg"):
    corners = "<xmin>{}</xmin><ymin>{}</ymin><xmax>{}</xmax><ymax>{}</ymax>"
    objects = "".join(
        f"<object><name>{label}</name><difficult>Unspecified</difficult>"
        f"<part><name>ear</name><bndbox>{corners.format(1, 1, 2, 2)}</bndbox></part>"
        f"<bndbox>{corners.format(*box)}</bndbox></object>"
        for label, box in boxes
    )
    sides = "<size><width>{}</width><height>{}</height></size>".format(*size)
    return f"<annotation><filename>{name}</filename>{sides}{objects}</annotation>"


def coco(name="a.jpg", **changes):
    box = {"id": 9, "image_id": 0, "category_id": 1, "bbox": [10, 20, 40, 20]} | changes
    return json.dumps(
        {
            "images": [{"id": 0, "file_name": name, "width": 100, "height": 80}],
            "categories": [{"id": 0, "name": "unused"}, {"id": 1, "name": "แมว"}],
            "annotations": [box],
        }
    )


def read(folder, files):
    for name, contents in files.items():
        if contents is None:
            photo(folder / name)
        else:
            write(folder / name, contents)
    said = []
    photos = datasets.read(folder, said.append)
    boxes = [(t.label, tuple(np.round(t.box, 6))) for each in photos for t in each.truths]
    return boxes, said


LINE = "1 0.3 0.375 0.4 0.25"
YOLO = {"images/a.jpg": None, "labels/a.txt": LINE, "classes.txt": "dog\nแมว\n"}
UNNAMED = {"images/a.jpg": None, "labels/a.txt": LINE}
CLEAN = {
    "YOLO": YOLO,
    "Notepad": YOLO | {"labels/a.txt": f"\ufeff{LINE}\r\n\r\n", "classes.txt": "\ufeffdog\r\nแมว "},
    "class as a float": YOLO | {"labels/a.txt": LINE.replace("1", "1.0", 1)},
    "decimal commas": YOLO | {"labels/a.txt": LINE.replace(".", ",")},
    "commas between": YOLO | {"labels/a.txt": LINE.replace(" ", ",")},
    "semicolons": YOLO | {"labels/a.txt": LINE.replace(" ", ";").replace(".", ",")},
    "Thai digits": YOLO | {"labels/a.txt": LINE.replace("3", "๓")},
    "with a score": YOLO | {"labels/a.txt": LINE + " 0.9"},
    "outline": YOLO | {"labels/a.txt": "1 0.1 0.25 0.5 0.3 0.2 0.5"},
    "names as a list": UNNAMED | {"data.yaml": "nc: 2\nnames: [no, แมว]"},
    "names by number": UNNAMED | {"data.yaml": "names:\n  1: แมว\n  0: dog"},
    "Darknet": {"d/a.JPG": None, "d/a.txt": LINE, "obj.names": "dog\nแมว", "train.txt": "d/a.JPG"},
    "dots in the name": {"a_jpg.rf.1f.jpg": None, "a_jpg.rf.1f.txt": LINE, "classes.txt": "x\nแมว"},
    "zipped on a Mac": YOLO | {"__MACOSX/labels/._a.txt": b"\0\xff", "README.roboflow.txt": "Hi"},
    "VOC": {"a.jpg": None, "a.xml": voc(CAT)},
    "VOC renamed": {"b.png": None, "b.xml": voc(CAT)},
    "VOC with no size": {"a.jpg": None, "a.xml": voc(CAT, size=(0, 0))},
    "VOC with masks": {"JPEGImages/a.jpg": None, "Masks/a.png": None, "Labels/a.xml": voc(CAT)},
    "COCO": {"a.jpg": None, "_annotations.coco.json": coco()},
    "COCO in strings": {"a.jpg": None, "r.json": coco(bbox=["10", "20", "40", "20"], image_id="0")},
    "another machine": {"images/a b.jpg": None, "r.json": coco("C:\\up\\1\\0a1b2c3d-a%20b.jpg")},
}


@pytest.mark.parametrize("files", CLEAN.values(), ids=CLEAN)
def test_every_form_gives_the_same_box_and_no_report(tmp_path, files):
    assert read(tmp_path, files) == ([CAT], [])


def one_voc(*box, **options):
    return {"a.jpg": None, "a.xml": voc(("แมว", box), **options)}


REPORTED = [
    (one_voc(5, 5, 5, 9), [], "a.xml: object 1 is an empty box"),
    (one_voc(120, 5, 150, 9), [], "a.xml: object 1 is outside its photo"),
    (one_voc(10, 20, 130, 40), [("แมว", (10, 20, 100, 40))], "a.xml: object 1 is partly outside"),
    (one_voc(50, 40, 10, 20), [CAT], "a.xml: object 1 has its corners reversed"),
    (one_voc(20, 40, 100, 80, size=(200, 160)), [CAT], "were scaled to match"),
    (one_voc(10, 20, 50, 40, size=(200, 80)), [CAT], "may be misplaced"),
    (one_voc(10, 20, "", 40), [], "a.xml: object 1 has no four corners"),
    (YOLO | {"labels/gone.txt": LINE}, [CAT], "labels/gone.txt: no photo is called gone"),
    (YOLO | {"images/b.jpg": None}, [CAT], "images/b.jpg: it has no labels"),
    (YOLO | {"images/b.jpg": "text", "labels/b.txt": LINE}, [CAT], "b.jpg: it cannot be opened"),
    (YOLO | {"labels/a.txt": "1 30 30 40 20"}, [], "a.txt: line 1 is outside its photo"),
    (YOLO | {"labels/a.txt": f"{LINE}\n1 0.3 0.4"}, [CAT], "a.txt: line 2 is not"),
    (YOLO | {"labels/a.txt": "1 nan 0.3 0.4 0.2"}, [], "a.txt: line 1 lacks"),
    (YOLO | {"classes.txt": "dog"}, [("1", CAT[1])], "class 1, which has no name"),
    (UNNAMED, [("1", CAT[1])], "no classes.txt or data.yaml"),
    ({"a.jpg": None, "r.json": coco(image_id=4)}, [], "annotation 9 belongs to no listed photo"),
    ({"a.jpg": None, "r.json": coco(iscrowd=1)}, [], "marks a crowd"),
    ({"a.jpg": None, "r.json": coco(), "s.json": coco()}, [CAT], "s.json: a.jpg is labelled twice"),
    (YOLO | {"r.json": coco()}, [CAT], "YOLO labels were passed over"),
]


@pytest.mark.parametrize(("files", "boxes", "cause"), REPORTED)
def test_what_is_mended_or_left_out_is_reported_by_file(tmp_path, files, boxes, cause):
    found, (said,) = read(tmp_path, files)
    assert found == boxes
    assert cause in said


def test_reports_are_printed_unless_asked_for(tmp_path, capsys):
    read(tmp_path, one_voc(5, 5, 5, 9))
    datasets.read(str(tmp_path))
    assert "a.xml: object 1 is an empty box" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"a.jpg": None}, "holds no labels"),
        ({"a.xml": voc(CAT)}, "Put the photos in that folder"),
        (YOLO | {"classes.txt": "แมว".encode("cp874")}, "classes.txt is not UTF-8"),
        ({"a.jpg": None, "a.xml": voc(CAT)[:-5]}, "a.xml is not whole XML"),
        ({"a.jpg": None, "r.json": coco()[:-5]}, "r.json is not whole JSON"),
    ],
)
def test_folder_that_cannot_be_read_says_why(tmp_path, files, cause):
    with pytest.raises(ValueError, match=cause):
        read(tmp_path, files)


@pytest.mark.parametrize("orientation", range(1, 9))
def test_boxes_from_a_tool_that_ignores_turns_land_where_pillow_puts_the_pixels(
    tmp_path, orientation
):
    stored = Image.new("L", (100, 80))
    stored.paste(255, CAT[1])
    stored.getexif()[0x0112] = orientation
    stored.save(tmp_path / "a.png", exif=stored.getexif())
    photo(tmp_path / "b.jpg", orientation=6)
    boxes, _ = read(tmp_path, {"a.xml": voc(CAT), "b.xml": voc()})
    with Image.open(tmp_path / "a.png") as file:
        assert boxes == [("แมว", ImageOps.exif_transpose(file).getbbox())]


@pytest.mark.parametrize(
    "labels",
    [
        {"a.xml": voc(("แมว", (8, 50, 40, 90)), size=(80, 100))},
        {"a.xml": voc(("แมว", (8, 50, 40, 90)), size=(100, 80))},
        {"a.txt": "0 0.3 0.7 0.4 0.4", "classes.txt": "แมว"},
    ],
    ids=["upright size", "stored size with upright boxes", "fractions"],
)
def test_boxes_drawn_on_the_upright_photo_stay(tmp_path, labels):
    photo(tmp_path / "a.jpg", orientation=6)
    assert read(tmp_path, labels) == ([("แมว", (8, 50, 40, 90))], [])


@pytest.mark.parametrize(
    "layout",
    [
        lambda part: {f"{part}/images/a.jpg": None, f"{part}/labels/a.txt": LINE},
        lambda part: {f"images/{part}/a.jpg": None, f"labels/{part}/a.txt": LINE},
        lambda part: {f"{part}2017/a.jpg": None, f"annotations/instances_{part}2017.json": coco()},
        lambda part: {
            f"JPEGImages/{part}x.jpg": None,
            f"Annotations/{part}x.xml": voc(CAT),
            f"ImageSets/Main/{part}.txt": f"{part}x\n",
            "ImageSets/Main/trainval.txt": "trainx\nvalidx\n",
        },
    ],
)
def test_a_folders_own_parts_are_kept(tmp_path, layout):
    read(tmp_path, layout("train") | layout("valid") | layout("test"))
    photos = datasets.read(tmp_path)
    assert [(each.part, len(each.truths)) for each in photos] == [
        ("test", 1),
        ("train", 1),
        ("val", 1),
    ]
