"""The pages that the menu lists."""

import yaml

from convnet_guide.source.project import Fault, GuideError, Project

NAV = "mkdocs.yml"


def read_nav(project: Project) -> dict[str, int]:
    """Each page's path, with the line that lists it, in the menu's order."""
    try:
        top = yaml.compose(project.read(NAV))
    except yaml.YAMLError as error:
        line = getattr(getattr(error, "problem_mark", None), "line", 0) + 1
        said = "this is not YAML. Indent it like its neighbours, and quote text that holds a colon"
        raise GuideError(Fault(NAV, line, said)) from None
    settings = top.value if isinstance(top, yaml.MappingNode) else []
    nodes = [value for key, value in settings if key.value == "nav"]
    for node in nodes:
        if isinstance(node, yaml.MappingNode):
            nodes += [value for _, value in node.value]
        elif isinstance(node, yaml.SequenceNode):
            nodes += node.value
    paths = (n for n in nodes if isinstance(n, yaml.ScalarNode) and "://" not in n.value)
    in_order = sorted(paths, key=lambda node: node.start_mark.index)
    return {node.value: node.start_mark.line + 1 for node in in_order}
