"""The glue to MkDocs. Each hook hands over to a plain function."""

import os
import re
from pathlib import Path
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, get_plugin_logger
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page

from convnet_guide.mkdocs.filters import FILTERS
from convnet_guide.render import extras, labs, notebook, pages
from convnet_guide.render.context import Context, words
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
        self.built: list[extras.Built] = []
        if THEME not in config.theme.dirs:
            config.theme.dirs.insert(0, THEME)
        config.mdx_configs["pymdownx.snippets"]["base_path"] = [str(self.project.root / "snippets")]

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

    def on_page_markdown(self, markdown: str, page: Page, **_: Any) -> str:
        return pages.prepare(markdown, self.context(page))

    def on_page_content(self, html: str, page: Page, **_: Any) -> str:
        context = self.context(page)
        html = pages.finish(html, context)
        url = page.url.removeprefix("./")
        description = page.meta.get("description", "")
        self.built.append(extras.Built(context, url, str(page.title), description, html))
        return html

    def on_post_page(self, output: str, page: Page, **_: Any) -> None:
        context = self.context(page)
        if context.page.is_lab:
            file = Path(page.file.abs_dest_path).with_name(labs.file_name(context))
            extras.write_json(file, notebook.download(context, page.canonical_url or ""))

    def on_post_build(self, config: MkDocsConfig) -> None:
        site = Path(config.site_dir)
        extras.write_language(site, self.built)
        runtimes.publish(self.runtimes.folders, site)
        language = language_of(config)
        for topic in (file.stem for file in self.project.web.glob("interface/*.toml")):
            file = site / f"assets/words/{topic}-{language}.json"
            extras.write_json(file, words(self.project, topic, language))
        extras.write_shared(site)

    def context(self, page: Page) -> Context:
        language, path = page.file.src_uri.split("/", 1)
        fetched = frozenset(self.runtimes.folders)
        return Context(PageName(path), language, self.results, self.glossary, fetched)


def language_of(config: MkDocsConfig) -> str:
    return str(config.plugins["i18n"].current_language)  # type: ignore[attr-defined]
