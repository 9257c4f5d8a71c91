"""The mock exam's families of problems. Their words are in web/interface/papers.toml."""

from snippets.problems.papers import grids, inside, models, scoring
from snippets.problems.papers.family import recorded
from snippets.record import Data, Page

# Stored sittings refer to these names, and to the names of parts and givens.
FAMILIES = {
    "facts": models.photo_and_facts(),
    "wide": models.wide_and_deep(),
    "filters": inside.maps_and_filters(),
    "heat": inside.heatmap_to_box(),
    "localiser": models.localiser(),
    "suppress": scoring.scores_to_survivors(),
    "score": scoring.boxes_to_map(),
    "windows": grids.windows_to_one_pass(),
    "cell": grids.object_to_output(),
    "scales": grids.three_scales(),
}

page = Page()
page["exam"] = Data({name: recorded(name, family) for name, family in FAMILIES.items()})
