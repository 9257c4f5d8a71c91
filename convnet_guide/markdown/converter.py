"""Markdown to HTML outside a site's build, through the extensions that mkdocs.yml lists."""

from functools import lru_cache
from urllib.parse import urlsplit
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.treeprocessors import Treeprocessor

from convnet_guide.markdown.code import with_light_code
from convnet_guide.markdown.context import Context, address_of
from convnet_guide.markdown.extension import GuideExtension, Processor, Target
from convnet_guide.source.config import CONFIG, EXTENSION, line_with, markdown_extensions
from convnet_guide.source.project import Fault, GuideError, Project

FRAGMENT = Target(finishes=(with_light_code,))


def to_html(
    markdown: str, context: Context, target: Target = FRAGMENT, keeps_files: bool = False
) -> str:
    """A link to a file becomes a link to its address, as on the site, unless `keeps_files`."""
    project = context.project
    md, guide = _converter(project, project.read(CONFIG), target, keeps_files)
    guide.context = context
    try:
        return target.finish(md.reset().convert(markdown), context)
    except Exception:
        _converter.cache_clear()  # it may have stopped in any state
        raise


@lru_cache(maxsize=8)  # making one takes longer than converting a card
def _converter(
    project: Project, _config: str, target: Target, keeps_files: bool
) -> tuple[Markdown, GuideExtension]:
    settings, guide = markdown_extensions(project), GuideExtension(target)
    for name, changes in {
        "pymdownx.snippets": {"check_paths": True},
        "pymdownx.highlight": {} if target.typesets else {"use_pygments": False},
        "pymdownx.tabbed": {} if target.has_tabs else {"alternate_style": False},
    }.items():
        settings.get(name, {}).update(changes)
    md = Markdown()
    for name in settings:
        try:
            md.registerExtensions([guide if name == EXTENSION else name], settings)
        except Exception as error:  # an extension is anyone's code
            said = f"the extension {name} cannot be loaded ({error}). Mend its name or settings"
            raise GuideError(Fault(CONFIG, line_with(name, project), said)) from None
    if not keeps_files:
        md.treeprocessors.register(Addresses(md, guide), "guide-addresses", -1)
    return md, guide


class Addresses(Processor, Treeprocessor):
    def run(self, root: Element) -> None:
        context = self.guide.context
        for tag, attribute in (("a", "href"), ("img", "src")):
            for element in root.iter(tag):
                link = urlsplit(element.get(attribute, ""))
                is_mail = link.path.startswith("\x02")  # which Markdown has obfuscated
                if context and link.path and not (link.scheme or link.netloc or is_mail):
                    path = context.url(address_of(context.file_at(link.path)))
                    element.set(attribute, link._replace(path=path).geturl())
