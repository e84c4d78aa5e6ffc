"""Real JupyterLab on a loopback port, in headless Chromium."""

import contextlib
import json
import os
import secrets
import subprocess
import sys
import time

import nbformat
from playwright.sync_api import expect, sync_playwright

PATIENCE_SECONDS = 60
NOTEBOOK = "jupyterapp.shell.currentWidget.content"
OFFLINE = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "apputils-extension/themes": {"adaptive-theme": True},
    "notebook-extension/tracker": {"windowingMode": "none"},
}

expect.set_options(timeout=1000 * PATIENCE_SECONDS)


class Lab:
    def __init__(self, page, url, folder):
        self.page, self._url, self.folder = page, url, folder
        self.errors = []
        page.on("pageerror", lambda error: self.errors.append(error))

    def open(self):
        """Opens a new notebook."""
        name = "test.ipynb"
        kernel = {"name": "python3", "display_name": "Python 3"}
        notebook = nbformat.v4.new_notebook(metadata={"kernelspec": kernel})
        nbformat.write(notebook, self.folder / name)
        self.page.goto(self._url.format(path=f"doc/tree/{name}"))
        self.page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.kernelDisplayStatus == 'idle'"
        )
        self.page.evaluate("jupyterapp.shell.collapseLeft()")
        expect(self.page.locator("#jupyterlab-splash")).to_have_count(0)

    def use_theme(self, theme):
        """Switches to JupyterLab's "light" or "dark" theme."""
        self.page.emulate_media(color_scheme=theme)
        name = f"JupyterLab {theme.title()}"
        expect(self.page.locator("body")).to_have_attribute("data-jp-theme-name", name)
        expect(self.page.locator("#jupyterlab-splash")).to_have_count(0)

    def start(self, code):
        """Starts `code` in a new last cell, and returns that cell's output area."""
        place = self.page.evaluate(
            """source => {
                const notebook = jupyterapp.shell.currentWidget.content;
                const cell = { cell_type: "code", source, metadata: { trusted: true } };
                notebook.model.sharedModel.addCell(cell);
                notebook.activeCellIndex = notebook.widgets.length - 1;
                window.running = jupyterapp.commands.execute("notebook:run-cell");
                return notebook.activeCellIndex;
            }""",
            code,
        )
        return self.page.locator(".jp-Cell").nth(place).locator(".jp-OutputArea").first

    def show(self, html):
        """Adds a cell that has `html` as its saved output, as in a notebook that is not trusted."""
        output = nbformat.v4.new_output("display_data", {"text/html": html})
        cell = nbformat.v4.new_code_cell(outputs=[output], metadata={"trusted": False})
        self.page.evaluate(f"cell => void {NOTEBOOK}.model.sharedModel.addCell(cell)", cell)
        return self.page.locator(".jp-Cell").last.locator(".jp-OutputArea")

    def cells(self):
        """The type and source of every cell."""
        cells = self.page.evaluate(f"{NOTEBOOK}.model.toJSON().cells")
        return [(cell["cell_type"], cell["source"]) for cell in cells]

    def finish(self):
        self.page.evaluate("async () => { await running }")

    def run(self, code):
        """Runs `code`, which must neither fail nor warn, and returns its output area."""
        output = self.start(code)
        self.finish()
        complaints = output.locator("[data-mime-type$='stderr']").all_inner_texts()
        assert not complaints, complaints
        return output


@contextlib.contextmanager
def _server(folder):
    for plugin, settings in SETTINGS.items():
        path = folder / "settings" / "@jupyterlab" / f"{plugin}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(settings))
    token = secrets.token_hex()
    homes = {
        "IPYTHONDIR": "ipython",
        "JUPYTER_CONFIG_DIR": "config",
        "JUPYTER_DATA_DIR": "data",
        "JUPYTER_RUNTIME_DIR": "runtime",
        "JUPYTERLAB_SETTINGS_DIR": "settings",
        "JUPYTERLAB_WORKSPACES_DIR": "workspaces",
    }
    environment = os.environ | {name: str(folder / home) for name, home in homes.items()}
    command = [
        *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"),
        *("--ip=127.0.0.1", "--port=0", "--expose-app-in-browser"),
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--ServerApp.tornado_settings={'page_config_data': {'buildAvailable': False}}",
        "--LanguageServerManager.autodetect=False",
    ]
    log = folder / "jupyter.log"
    with log.open("w") as output:
        environment["JUPYTER_TOKEN"] = token
        server = subprocess.Popen(command, cwd=folder, env=environment, stderr=output)
    try:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while "Control-C" not in log.read_text():
            assert server.poll() is None, log.read_text()
            assert time.monotonic() < deadline, log.read_text()
            time.sleep(0.1)
        port = json.loads((folder / "runtime" / f"jpserver-{server.pid}.json").read_text())["port"]
        yield f"http://127.0.0.1:{port}/{{path}}?token={token}"
    finally:
        server.terminate()
        # It can wait for ever on a kernel that has just restarted. A kernel ends with its parent.
        with contextlib.suppress(subprocess.TimeoutExpired):
            server.wait(5)
        server.kill()
        server.wait()


@contextlib.contextmanager
def jupyterlab(folder, chromium, **page_options):
    with _server(folder) as url, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=OFFLINE)
        page = browser.new_page(viewport={"width": 1100, "height": 1000}, **page_options)
        page.set_default_timeout(1000 * PATIENCE_SECONDS)
        yield Lab(page, url, folder)
        browser.close()
