"""Live reload. Saving a page renders only that page again, and faults show in the browser."""

import json
import logging
import shutil
import tempfile
from pathlib import Path
from typing import Any

from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.exceptions import Abort, ConfigurationError, MkDocsException
from mkdocs.livereload import LiveReloadServer

from convnet_guide.mkdocs.plugin import THEME, GuidePlugin
from convnet_guide.outputs.site_files import write_language
from convnet_guide.outputs.versions import write_versions
from convnet_guide.source.project import GuideError, Project

log = logging.getLogger(__name__)
FAULTS, MAIN = "faults.js", "main.html"
BANNER = """{
  const faults = %s;
  const banner = document.createElement("pre");
  banner.textContent = faults;
  banner.setAttribute("role", "alert");
  banner.style.cssText = "position:fixed;inset:auto 0 0;z-index:9;max-height:35vh;overflow:auto;" +
    "margin:0;padding:12px;background:#8c1d28;color:#fff;font-size:14px;white-space:pre-wrap";
  if (faults) document.body.append(banner);
}"""


class Preview:
    def __init__(self, project: Project, host: str, port: int, folder: Path) -> None:
        self.project, self.folder = project, folder
        self.server = LiveReloadServer(self.update, host, port, str(folder), polling_interval=0.25)
        self.server.error_handler = lambda _: Path(self.server.root, "404.html").read_bytes()
        sources = [project.root / name for name in ("docs", "snippets", "mkdocs.yml")]
        web = [project.web / name for name in ("scripts", "styles", "interface")]
        self.watched = [*sources, *web, Path(THEME)]
        self.shown: dict[Path, int] = {}
        """When each file was last changed, as of the site that is being served."""

    def serve(self) -> None:
        self.shown = self.stamps()
        self.rebuild()
        self.show([*map(str, self.plugin.faults)])
        for path in self.watched:
            self.server.watch(str(path))
        try:
            self.server.serve()
        finally:
            self.server.shutdown()

    def stamps(self) -> dict[Path, int]:
        """Editors' own files and Python's are left out."""
        files = (file for path in self.watched for file in (path, *path.rglob("[!.#]*.*[!~]")))
        return {f: f.stat().st_mtime_ns for f in files if f.suffix != ".pyc" and f.is_file()}

    def update(self) -> None:
        now, root = self.stamps(), self.project.root
        changed = {file for file, _ in now.items() ^ self.shown.items()}
        pages = {file for file in self.plugin.pages if root / file in changed & now.keys()}
        try:
            if len(pages) < len(changed):
                self.rebuild()
            else:
                try:
                    self.refresh(pages)
                except ConfigurationError:  # a bare `!relative` knows its page only in a build
                    self.rebuild()
        except Abort as abort:  # MkDocs has logged the cause, and keeps none of it in its own words
            self.show([str(abort.__context__ or abort)])
        except Exception as error:  # the last good site stays up, and says what is wrong
            is_expected = isinstance(error, GuideError | MkDocsException)
            log.error(error, exc_info=not is_expected)
            self.show([str(error) if is_expected else repr(error)])
        else:
            self.shown = now
            self.show([*map(str, self.plugin.faults)])

    def refresh(self, saved: set[str]) -> None:
        """Those pages again, and whatever else is made from them."""
        plugin, events = self.plugin, self.config.plugins
        plugin.check_pages()
        for language in {plugin.pages[file].context.language for file in saved}:
            before = {page.context.document.file: page for page in plugin.pages_in(language)}
            gathered = {file: page.gathered_now() for file, page in before.items()}
            due = [file for file in before if file in saved]
            for file in due:
                self.convert(file)
            for file in (x for x, page in before.items() if page.gathered_now() != gathered[x]):
                self.convert(file)
                due.append(file)
            is_menu_changed = any(plugin.pages[file].title != before[file].title for file in due)
            for values in (plugin.theme_values[f] for f in (before if is_menu_changed else due)):
                page = values["page"]
                page.active = True
                template = plugin.themes[language].get_template(page.meta.get("template", MAIN))
                html = events.on_post_page(template.render(values), page=page, config=self.config)
                Path(page.file.abs_dest_path).write_text(html, "utf-8")
                page.active = False
            write_language(plugin.site, plugin.pages_in(language))
        write_versions(plugin.site, plugin.scripts)

    def convert(self, file: str) -> None:
        """From its file to its HTML, with the events that MkDocs's own build runs on the way."""
        config, events = self.config, self.config.plugins
        page = self.plugin.theme_values[file]["page"]
        files = self.plugin.files[self.plugin.pages[file].context.language]
        vars(page).pop("title", None)  # so that MkDocs reads it from the page again
        page = events.on_pre_page(page, config=config, files=files)
        page.read_source(config)
        given: dict[str, Any] = {"page": page, "config": config, "files": files}
        page.markdown = events.on_page_markdown(page.markdown or "", **given)
        page.render(config, files)
        page.content = events.on_page_content(page.content or "", **given)

    def rebuild(self) -> None:
        site = tempfile.mkdtemp(dir=self.folder)
        settings = str(self.project.root / "mkdocs.yml")
        config = load_config(settings, site_dir=site, site_url=self.server.url, strict=False)
        config.extra_javascript.append(FAULTS)
        plugin = config.plugins["convnet-guide"]
        assert isinstance(plugin, GuidePlugin)
        plugin.is_preview = True
        build(config)
        # A request that waited for this build still reads from the last site's folder.
        kept = (Path(site), Path(self.server.root))
        self.plugin, self.config, self.server.root = plugin, config, site
        for old in (old for old in self.folder.iterdir() if old not in kept):
            shutil.rmtree(old)

    def show(self, faults: list[str]) -> None:
        Path(self.server.root, FAULTS).write_text(BANNER % json.dumps("\n".join(faults)))
