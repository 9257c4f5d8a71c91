"""The glue to MkDocs. Each hook hands over to a plain function."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemBytecodeCache
from markupsafe import escape
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority, get_plugin_logger
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page
from mkdocs.utils import get_theme_dir

from convnet_guide.markdown.context import Context, words
from convnet_guide.markdown.pages import SITE, RenderedPage
from convnet_guide.mkdocs import patches
from convnet_guide.mkdocs.labs import lab_cells
from convnet_guide.outputs import assets, site_files
from convnet_guide.outputs.versions import write_versions
from convnet_guide.runtimes import publish as runtimes
from convnet_guide.source.config import EXTENSION
from convnet_guide.source.document import Document, read_document
from convnet_guide.source.glossary import read_glossary
from convnet_guide.source.project import LANGUAGES, Fault, GuideError, PageName, Project, tidy
from convnet_guide.source.results import Results
from convnet_guide.verify.check import check
from convnet_guide.verify.check.hooks import html_faults, markdown_faults

log = get_plugin_logger("guide")
THEME = str(Path(__file__).parent / "theme")
WITH_LABS = replace(SITE, parts=(lab_cells, *SITE.parts))
# Beyond the priorities that MkDocs suggests, so that every other plugin and hook runs between them.
FIRST, LAST = event_priority(200), event_priority(-200)


class GuidePlugin(BasePlugin):
    """The site is built once for each language, Thai first, and each hook runs in both builds."""

    def __init__(self) -> None:
        self.is_preview = False
        # Each by the page's file, and kept so that live reload can make one page again.
        self.pages: dict[str, RenderedPage] = {}
        self.edited: dict[str, Document] = {}
        self.theme_values: dict[str, dict[str, Any]] = {}
        self.themes: dict[str, Environment] = {}
        self.files: dict[str, Files] = {}

    def on_config(self, config: MkDocsConfig) -> None:
        if THEME not in config.theme.dirs:
            config.theme.dirs.insert(0, THEME)

    def on_pre_build(self, config: MkDocsConfig) -> None:
        if language_of(config) != LANGUAGES[0]:
            return
        self.project = Project(Path(config.config_file_path).parent)
        self.results = Results(self.project)
        self.site, self.site_url = Path(config.site_dir), config.site_url or ""
        self.repository = config.extra.get("repository") or ""
        try:
            self.check_pages(config.strict)
            self.glossary = read_glossary(self.project)
        except GuideError as error:
            raise PluginError(str(error)) from None
        self.runtimes = runtimes.fetch(self.is_preview)
        if self.runtimes.missing and os.environ.get("GUIDE_SITE_URL"):
            raise PluginError(f"{self.runtimes.missing} A site to publish needs it.")
        if self.runtimes.missing:
            log.info(f"{self.runtimes.missing} The rest of the guide is built.")

    def check_pages(self, is_strict: bool = False) -> None:
        faults, pages = check(self.project, results=self.results)
        self.faults: list[Fault] = []
        self.report(faults)
        if self.faults and is_strict:
            raise GuideError(f"{len(self.faults)} to mend. The site was not built.")
        checked = {page.file for page in pages}
        for page in self.results.pages.values():
            for language in self.project.languages_of(page):
                if page.file(language) not in checked:  # MkDocs meets cp874 with a traceback
                    read_document(self.project, page, language)

    def report(self, faults: list[Fault]) -> None:
        self.faults += faults
        for fault in faults:
            log.warning(fault)

    def on_files(self, files: Files, config: MkDocsConfig, **_: Any) -> Files:
        return Files(patches.without_unused(files))

    def on_env(self, env: Environment, config: MkDocsConfig, files: Files) -> None:
        language = language_of(config)
        env.globals["words"] = lambda topic, chosen=language: words(self.project, topic, chosen)
        env.filters |= patches.FILTERS
        env.bytecode_cache = FileSystemBytecodeCache()
        patches.require_what_is_replaced(env, Path(get_theme_dir("material")))
        self.themes[language], self.files[language] = env, files

    @LAST  # so that what the others change reaches every output
    def on_page_markdown(self, markdown: str, page: Page, config: MkDocsConfig, **_: Any) -> None:
        context = self.context_of(page)
        as_saved = read_document(self.project, context.page, context.language)
        self.report(markdown_faults(as_saved, markdown, self.results))
        self.edited[file_of(page)] = context.reading(tidy(markdown)).document
        config.mdx_configs[EXTENSION] = {"target": WITH_LABS, "context": context}

    @FIRST
    def _finish_content(self, html: str, page: Page, config: MkDocsConfig, **_: Any) -> str:
        del config.mdx_configs[EXTENSION]
        self.html_before_hooks = WITH_LABS.finish(html, self.context_of(page))
        return self.html_before_hooks

    @FIRST
    def _keep_html(self, html: str, **_: Any) -> None:
        self.html_before_hooks = html

    @LAST
    def _check_html(self, html: str, page: Page, **_: Any) -> None:
        self.report(html_faults(file_of(page), self.html_before_hooks, html, self.results))

    @LAST
    def _take_content(self, html: str, page: Page, **_: Any) -> None:
        rendered = self.pages[file_of(page)] = RenderedPage(self.context_of(page), html)
        site_files.write_page_files(self.site, rendered, self.site_url)
        # Material escapes a title in some places only, and this is escaped once in all of them.
        page.title = escape(page.meta.get("title") or rendered.title)

    on_page_content = CombinedEvent[..., Any](_finish_content, _check_html, _take_content)
    on_post_page = CombinedEvent[..., Any](_keep_html, _check_html)

    def context_of(self, page: Page) -> Context:
        language, path = page.file.src_uri.split("/", 1)
        fetched, name = frozenset(self.runtimes.folders), PageName(path)
        known = self.results, self.glossary, fetched, self.edited, self.repository
        return Context(name, language, *known)

    @LAST
    def on_page_context(self, context: Any, page: Page, config: MkDocsConfig, **_: Any) -> None:
        # The next language's build changes the configuration in place.
        settings = {**config, "theme": dict(config.theme), "extra": dict(config.extra)}
        self.theme_values[file_of(page)] = {**context, "config": settings}

    def pages_in(self, language: str) -> list[RenderedPage]:
        return [page for page in self.pages.values() if page.context.language == language]

    def on_post_build(self, config: MkDocsConfig) -> None:
        site, pages = self.site, self.pages_in(language_of(config))
        site_files.write_language(site, pages)
        site_files.write_words(site, self.project, language_of(config))
        context = pages[0].context
        site_files.write_downloads(site, context, self.site_url)
        site_files.write_manifest(site, context, config.site_name, config.site_description or "")
        if context.language != LANGUAGES[-1]:
            return
        try:
            self.scripts = assets.write_assets(site, self.project.web)
        except GuideError as error:
            raise PluginError(str(error)) from None
        runtimes.publish(self.runtimes.folders, site)
        # Material fetches this on every page. The real index waits until search is used.
        site_files.write_json(site / "search/search_index.json", {"config": {}, "docs": []})
        if not self.is_preview:  # there, an author may start to use anything
            patches.trim_styles(site)
        write_versions(site, self.scripts)
        site_files.write_stamp(site)


def file_of(page: Page) -> str:
    return f"docs/{page.file.src_uri}"


def language_of(config: MkDocsConfig) -> str:
    return str(config.plugins["i18n"].current_language)  # type: ignore[attr-defined]
