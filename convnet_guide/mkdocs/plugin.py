"""The glue to MkDocs. Each hook hands over to a plain function."""

import os
import re
from html import escape
from pathlib import Path
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, get_plugin_logger
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page
from mkdocs.structure.toc import AnchorLink, TableOfContents

from convnet_guide.mkdocs.filters import FILTERS
from convnet_guide.mkdocs.labs import lab_cells
from convnet_guide.render import extras, notebook
from convnet_guide.render.context import Context, words
from convnet_guide.render.manifest import manifest
from convnet_guide.render.markup import Title
from convnet_guide.render.pages import PARTS, RenderedPage, render_page
from convnet_guide.runtimes import publish as runtimes
from convnet_guide.source.glossary import read_glossary
from convnet_guide.source.project import LANGUAGES, GuideError, PageName, Project
from convnet_guide.source.results import Results
from convnet_guide.verify.check import check

log = get_plugin_logger("guide")
THEME = str(Path(__file__).parent / "theme")
WEB_ASSETS = ("scripts", "styles")
UNUSED_THEME_FILES = re.compile(r"^assets/(javascripts/(lunr|workers)/|images/)|\.map$")


class GuidePlugin(BasePlugin):
    """The site is built once for each language, Thai first, and each hook runs in both builds."""

    def on_config(self, config: MkDocsConfig) -> None:
        self.project = Project(Path(config.config_file_path).parent)
        self.results = Results(self.project)
        self.pages: dict[str, RenderedPage] = {}
        if THEME not in config.theme.dirs:
            config.theme.dirs.insert(0, THEME)

    def on_pre_build(self, config: MkDocsConfig) -> None:
        try:
            faults = check(self.project)[0] if language_of(config) == LANGUAGES[0] else []
            for fault in faults:
                log.warning(fault)
            if faults and config.strict:
                raise GuideError(f"{len(faults)} to mend. The site was not built.")
            self.glossary = read_glossary(self.project)
            for page in self.project.pages():
                for file in filter(self.project.has, map(page.file, LANGUAGES)):
                    self.project.read_exact(file)  # MkDocs would meet cp874 with a traceback
        except GuideError as error:
            raise PluginError(str(error)) from None
        self.runtimes = runtimes.fetch()
        if self.runtimes.missing and os.environ.get("GUIDE_SITE_URL"):
            raise PluginError(f"{self.runtimes.missing} A site to publish needs it.")
        if self.runtimes.missing and language_of(config) == LANGUAGES[0]:
            log.info(f"{self.runtimes.missing} The rest of the guide is built.")

    def on_files(self, files: Files, config: MkDocsConfig, **_: Any) -> Files:
        kept = [file for file in files if not UNUSED_THEME_FILES.search(file.src_uri)]
        web = self.project.web
        ours = {"service-worker.js": web / "service-worker.js"}
        for file in (f for folder in WEB_ASSETS for f in (web / folder).rglob("*.*")):
            ours[f"assets/{file.relative_to(web).as_posix()}"] = file
        return Files(
            kept + [File.generated(config, at, abs_src_path=str(f)) for at, f in ours.items()]
        )

    def on_env(self, env: Any, config: MkDocsConfig, **_: Any) -> None:
        language = language_of(config)
        env.globals["words"] = lambda topic, chosen=language: words(self.project, topic, chosen)
        env.filters |= FILTERS

    def on_page_markdown(self, markdown: str, **_: Any) -> str:
        return ""  # the guide renders its own pages

    def on_page_content(self, html: str, page: Page, **_: Any) -> str:
        language, path = page.file.src_uri.split("/", 1)
        fetched = frozenset(self.runtimes.folders)
        context = Context(PageName(path), language, self.results, self.glossary, fetched)
        rendered = self.pages[path] = render_page(context, (lab_cells, *PARTS))
        page.title = escape(rendered.title, quote=False)
        page.toc = contents_of(rendered.headings)
        return rendered.html

    def on_post_page(self, output: str, page: Page, config: MkDocsConfig, **_: Any) -> None:
        rendered = self.pages[page.file.src_uri.split("/", 1)[1]]
        extras.write_problems(Path(config.site_dir), rendered)
        if (context := rendered.context).page.is_lab:
            file = Path(page.file.abs_dest_path).with_name(notebook.file_name(context))
            extras.write_json(file, notebook.download(context, page.canonical_url or ""))

    def on_post_build(self, config: MkDocsConfig) -> None:
        site = Path(config.site_dir)
        extras.write_language(site, list(self.pages.values()))
        extras.write_words(site, self.project, language_of(config))
        context = next(iter(self.pages.values())).context
        app = manifest(
            config.site_name, config.site_description or "", context.language, context.home
        )
        extras.write_json(site / f"{context.language}.webmanifest", app)
        runtimes.publish(self.runtimes.folders, site)
        # Material fetches this on every page. The real index waits until search is used.
        extras.write_json(site / "search/search_index.json", {"config": {}, "docs": []})
        extras.write_shared(site)


def contents_of(headings: list[Title]) -> TableOfContents:
    trail = [AnchorLink("", "", 0)]
    for heading in (heading for heading in headings if heading.level <= 3):
        while trail[-1].level >= heading.level:
            trail.pop()
        trail.append(AnchorLink(escape(heading.text, quote=False), heading.id, heading.level))
        trail[-2].children.append(trail[-1])
    return TableOfContents(trail[0].children)


def language_of(config: MkDocsConfig) -> str:
    return str(config.plugins["i18n"].current_language)  # type: ignore[attr-defined]
