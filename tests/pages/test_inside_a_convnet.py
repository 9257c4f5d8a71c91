def test_the_bundled_photo_is_an_espresso(shown):
    assert shown("classify.output").splitlines()[0] == "0.988 espresso"


def test_the_photo_keeps_its_proportions_down_to_the_heatmap(shown):
    assert shown("photo.output") == "(224, 336, 3)"
    assert (shown("cells"), shown("earlier")) == ([7, 11], [14, 21])


def test_sparsity_climbs_at_every_depth(shown):
    zeros = [int(line.split()[-2].rstrip("%")) for line in shown("maps.output").splitlines()]
    assert zeros == [22, 31, 42, 56, 89]


def test_covering_the_hot_cells_matters_and_the_cold_ones_does_not(shown):
    assert (shown("chance"), shown("covered.hot"), shown("covered.cold")) == (0.99, 0.38, 0.99)


def test_upside_down_the_model_is_right_but_unsure(shown):
    assert (shown("upside_down.name"), shown("upside_down.chance")) == ("espresso", 0.39)
