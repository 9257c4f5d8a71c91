"""From a model's code to its shapes, its parameters and its loss."""

from random import Random

from snippets.problems.papers import parts
from snippets.problems.papers.family import Family, Givens, Part
from snippets.problems.papers.parts import dense_parameters
from snippets.problems.papers.rules import answer, items, named, pick, result, square, total

BOX_VALUES = 4


def image_shape(random: Random, sides: range) -> list[int]:
    """Never square, and mostly in colour."""
    return [*random.sample(sides, 2), random.choice([3, 3, 3, 1, 4])]


def listed(names: list[str], is_reversed: int) -> str:
    return ", ".join(names[:: -1 if is_reversed else 1])


def photo_and_facts() -> Family:
    def draw(random: Random) -> Givens:
        return {
            "image": image_shape(random, range(12, 33)),
            "facts": random.randint(3, 12),
            "filters": random.choice([5, 6, 8, 10]),
            "kernel": random.choice([2, 3, 4, 5]),
            "units": random.choice([10, 20, 30]),
            "classes": random.randint(3, 7),
            "inputs": listed(["image", "facts"], random.randrange(2)),
        }

    code = """\
image = Input(shape=({image}))
facts = Input(shape=({facts},))
conv = Conv2D({filters}, {kernel})
maps = conv(image)
small = MaxPooling2D(2)(maps)
flat = Flatten()(small)
both = concatenate([facts, flat])
hidden = Dense({units}, "relu")(both)
out = Dense({classes}, "softmax")(hidden)
model = Model([{inputs}], out)"""
    image, (height, width, depth) = items("image", 3), items("small", 3)
    facts, filters, kernel, units, classes = named("facts filters kernel units classes")
    flat = height * width * depth
    conv, hidden, last = answer("conv"), answer("hidden"), dense_parameters(units, classes)
    extra = (answer("both") - facts) * units
    return Family(
        draw,
        {
            "small": parts.convolved_and_pooled("shape", image, kernel, filters),
            "both": Part(
                "joined",
                [facts + flat],
                {"one_branch": [flat], "no_depth": [facts + height * width]},
            ),
            "conv": parts.conv_parameters(kernel, image[2], filters),
            "hidden": parts.dense(answer("both"), units),
            "total": Part(
                "count",
                [conv + hidden + result(last)],
                {"layer_left_out": [conv + hidden], "no_biases": [conv + hidden + units * classes]},
                steps={"out": last},
            ),
            "twice": Part(
                "shared",
                [answer("total") + extra],
                {
                    "shared_twice": [answer("total") + extra + conv],
                    "dense_unchanged": [answer("total")],
                },
            ),
        },
        code,
    )


def wide_and_deep() -> Family:
    def draw(random: Random) -> Givens:
        turned = [int(random.random() < 0.65) for _ in range(2)]
        return {
            "columns": random.sample(range(3, 13), 2),
            "units": random.sample([8, 10, 12, 20, 25, 40], 2),
            "targets": random.randint(1, 3),
            "turned": turned,
            "inputs": listed(["left", "right"], turned[0]),
            "outputs": listed(["main", "aux"], turned[1]),
            "weights": random.choice([[0.7, 0.3], [0.2, 0.8], [0.4, 0.6], [1, 0.5], [0.25, 1]]),
            "main_loss": random.randint(2, 12) / 5,
            "aux_loss": random.randint(13, 20) / 5,
        }

    code = """\
left = Input(shape=({columns.0},))
right = Input(shape=({columns.1},))
h1 = Dense({units.0}, "relu")(left)
h2 = Dense({units.1}, "relu")(h1)
both = concatenate([h2, right])
main = Dense({targets})(both)
aux = Dense({targets})(h2)
model = Model([{inputs}],
              [{outputs}])
model.compile(
    loss=["mse", "mse"],
    loss_weights=[{weights}])"""
    (left, right), (first, second) = items("columns", 2), items("units", 2)
    inputs_turned, outputs_turned = items("turned", 2)
    targets, main, aux = named("targets main_loss aux_loss")
    weights = items("weights", 2)
    fed = [pick(inputs_turned, left, right), pick(inputs_turned, right, left)]
    losses = [pick(outputs_turned, main, aux), pick(outputs_turned, aux, main)]
    heads = [dense_parameters(answer("both"), targets), dense_parameters(second, targets)]
    hidden = [dense_parameters(left, first), dense_parameters(first, second)]
    return Family(
        draw,
        {
            "fed": Part("feeding", fed, {"input_order": fed[::-1]}),
            "both": Part(
                "joined",
                [second + right],
                {"other_input": [second + left], "one_branch": [second]},
            ),
            "heads": Part(
                "auxiliary",
                heads,
                {
                    "no_biases": [answer("both") * targets, second * targets],
                    "aux_reads_both": [heads[0], heads[0]],
                },
            ),
            "total": Part(
                "count",
                [total([*map(result, hidden), *items("heads", 2)])],
                {
                    "layer_left_out": [total([*hidden, answer("heads")])],
                    "other_input": [total([*hidden, *items("heads", 2)]) + (right - left) * first],
                },
                steps={"h1": hidden[0], "h2": hidden[1]},
            ),
            "loss": Part(
                "loss",
                [weights[0] * losses[0] + weights[1] * losses[1]],
                {
                    "output_order": [weights[1] * losses[0] + weights[0] * losses[1]],
                    "unweighted": [main + aux],
                },
                places=2,
            ),
            "evaluated": Part(
                "evaluate",
                [answer("loss"), *losses],
                {
                    "output_order": [answer("loss"), *losses[::-1]],
                    "total_last": [*losses, answer("loss")],
                },
                places=2,
            ),
        },
        code,
    )


def localiser() -> Family:
    def draw(random: Random) -> Givens | None:
        height, width = random.sample([40, 60, 80, 100, 120], 2)
        (x1, x2), (y1, y2) = (sorted(random.sample(range(11), 2)) for _ in range(2))
        true = [(x1 + x2) / 20, (y1 + y2) / 20, (y2 - y1) / 10, (x2 - x1) / 10]
        guess = [round(x + random.choice([-0.4, -0.2, 0, 0.2, 0.4]), 2) for x in true]
        if not all(0 < x < 1 for x in guess) or guess == true:
            return None
        turned = int(random.random() < 0.65)
        return {
            "image": [height, width, 3],
            "filters": random.choice([8, 12, 16, 20]),
            "kernel": random.choice([3, 4, 5, 6]),
            "classes": random.choice([3, 5, 6, 10]),
            "turned": turned,
            "outputs": listed(["label", "box"], turned),
            "weights": random.choice([[0.6, 0.4], [0.3, 0.7], [1, 2], [2, 0.5]]),
            "corners": [x1 * width // 10, y1 * height // 10, x2 * width // 10, y2 * height // 10],
            "guess": guess,
            "label_loss": random.randint(4, 18) / 10,
        }

    code = """\
image = Input(shape=({image}))
x = MaxPooling2D(2)(image)
maps = Conv2D({filters}, {kernel})(x)
avg = GlobalAveragePooling2D()(maps)
label = Dense({classes}, "softmax")(avg)
box = Dense(4)(avg)
model = Model(image, [{outputs}])"""
    image, maps, weights = items("image", 3), items("maps", 3), items("weights", 2)
    filters, kernel, classes, turned, label = named("filters kernel classes turned label_loss")
    (height, width, channels), (x1, y1, x2, y2) = image, items("corners", 4)
    x, y, h, w = (
        (x1 + x2) / 2 / width,
        (y1 + y2) / 2 / height,
        (y2 - y1) / height,
        (x2 - x1) / width,
    )
    errors = [a - b for a, b in zip(items("target", 4), items("guess", 4), strict=True)]
    squares = total(map(square, errors))
    losses = [pick(turned, label, answer("mse")), pick(turned, answer("mse"), label)]
    halved = [height / parts.POOL, width / parts.POOL, channels]
    cells = maps[0] * maps[1]
    return Family(
        draw,
        {
            "maps": parts.convolved("shape", halved, kernel, filters),
            "heatmap": Part("heatmap_size", maps[:2], {"image_size": [height, width]}),
            "heads": Part(
                "two_heads",
                [dense_parameters(maps[2], classes) + dense_parameters(maps[2], BOX_VALUES)],
                {
                    "no_biases": [maps[2] * (classes + BOX_VALUES)],
                    "flattened": [dense_parameters(cells * maps[2], classes + BOX_VALUES)],
                },
            ),
            "target": Part(
                "target",
                [x, y, h, w],
                {"target_order": [x, y, w, h], "not_centre": [x1 / width, y1 / height, h, w]},
                places=2,
            ),
            "mse": Part("box_loss", [squares / BOX_VALUES], {"not_averaged": [squares]}, places=2),
            "loss": Part(
                "loss",
                [weights[0] * losses[0] + weights[1] * losses[1]],
                {
                    "output_order": [weights[1] * losses[0] + weights[0] * losses[1]],
                    "unweighted": [total(losses)],
                },
                places=2,
            ),
        },
        code,
    )
