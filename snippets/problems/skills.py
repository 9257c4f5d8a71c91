"""What a part tests, and where that is taught. Its method is `how_NAME` in papers.toml."""

from typing import NamedTuple


class Skill(NamedTuple):
    taught_at: str
    """A lesson's heading, from a language's home page."""
    drill: str = ""
    """The kind of practice problem that a miss sends to review."""
    scope: str = "lecture"

    def recorded(self) -> dict[str, int | str]:
        page, anchor = self.taught_at.split("/#")
        lesson = int(page.partition("-")[0])
        return {"lesson": lesson, "anchor": anchor, "drill": self.drill, "scope": self.scope}


SKILLS = {
    "dense": Skill("01-functional-api/#dense-parameters", "dense"),
    "count": Skill("01-functional-api/#count", "branches"),
    "joined": Skill("02-multi-input/#wide-and-deep", "branches"),
    "feeding": Skill("02-multi-input/#feeding"),
    "shape": Skill("03-shared-layers/#shapes", "shapes"),
    "conv": Skill("03-shared-layers/#parameters", "convolution"),
    "shared": Skill("03-shared-layers/#shared-weights", scope="deeper"),
    "auxiliary": Skill("04-multi-output/#auxiliary", "branches"),
    "loss": Skill("04-multi-output/#weighted-loss", "loss"),
    "evaluate": Skill("04-multi-output/#training"),
    "maps": Skill("05-feature-maps/#feature-map", "shapes"),
    "weights": Skill("06-filters/#get-weights", "convolution"),
    "scaling": Skill("06-filters/#scaling"),
    "alpha": Skill("07-grad-cam/#steps", "grad-cam"),
    "heatmap": Skill("07-grad-cam/#worked-example", "grad-cam"),
    "heatmap_size": Skill("07-grad-cam/#upsampling"),
    "hottest": Skill("07-grad-cam/#upsampling"),
    "corners": Skill("08-object-detection/#target-to-corners", "target"),
    "centre": Skill("08-object-detection/#corners-to-target", "target"),
    "target": Skill("08-object-detection/#corners-to-target", "target"),
    "overlap": Skill("09-detection-pipeline/#overlap", "iou"),
    "nms": Skill("09-detection-pipeline/#nms", "nms"),
    "iou": Skill("10-iou-map/#iou", "iou"),
    "matching": Skill("10-iou-map/#precision-recall", "ap"),
    "precision": Skill("10-iou-map/#precision-recall", "ap"),
    "ap": Skill("10-iou-map/#average-precision", "ap"),
    "map": Skill("10-iou-map/#map", "map"),
    "windows": Skill("11-r-cnn/#counting", "windows"),
    "window_cost": Skill("11-r-cnn/#counting", "windows"),
    "two_heads": Skill("12-one-stage/#two-heads", "dense"),
    "box_loss": Skill("12-one-stage/#two-heads"),
    "as_conv": Skill("12-one-stage/#dense-as-convolution", "dense-as-convolution"),
    "same_count": Skill("12-one-stage/#dense-as-convolution", "dense-as-convolution"),
    "one_pass": Skill("12-one-stage/#windows", "one-pass"),
    "cell": Skill("13-yolo/#responsible-cell", "cell-and-anchor"),
    "anchor_iou": Skill("13-yolo/#anchors", "cell-and-anchor"),
    "anchor": Skill("13-yolo/#anchors", "cell-and-anchor"),
    "output": Skill("13-yolo/#output-size", "yolo-output"),
    "confidence": Skill("13-yolo/#confidence", "confidence"),
    "offsets": Skill("13-yolo/#encoding", scope="deeper"),
    "grid": Skill("14-yolov3/#scales", "yolo-scales"),
    "encoding": Skill("14-yolov3/#summary", "yolo-scales"),
    "boxes": Skill("14-yolov3/#scales", "yolo-scales"),
    "neck": Skill("15-modern-detectors/#neck"),
    "anchor_free": Skill("15-modern-detectors/#anchor-free"),
}
