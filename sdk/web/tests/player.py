"""Steers page/player.js, which plays through the built package."""
import json
import shutil
import tempfile
from pathlib import Path

from browser import PACKAGE, BrowserTest, Site
from harness import wait_for
from workshop import write_workshop

HERE = Path(__file__).parent
TRANSPORTS = "webtransport", "websocket"
RUN = """
    const [body, args, done] = arguments;
    const AsyncFunction = (async () => {}).constructor;
    new AsyncFunction("args", body)(args).then(
      (value) => done({ value }),
      ({ name, code, message, temporary }) => done({ error: { name, code, message, temporary } }));"""


class Refusal(Exception):
    def __init__(self, error):
        super().__init__(error)
        self.__dict__.update(error)


class Player:
    def __init__(self, browser):
        self.browser = browser

    def run(self, body, *args):
        outcome = self.browser.execute_async_script(RUN, body, args)
        if "error" in outcome:
            raise Refusal(outcome["error"])
        return outcome.get("value")

    def __getitem__(self, expression):
        return self.run(f"return {expression}")

    def wait_until(self, expression):
        try:
            return wait_for(lambda: self[expression])
        except AssertionError:
            state = self["[statuses, game.status, game.error?.code, game.transport]"]
            raise AssertionError(f"never {expression}: {state}") from None

    def join(self, url, name="Kit", **options):
        self.run("await join(...args)", url, {"name": name, **options})

    def join_directly(self, url, **options):
        self.join(url, lobby=False, room="arena", **options)

    def hold(self, **buttons):
        self.run("window.held = args[0]", buttons)

    def hears_echo(self, text):
        """Only a session that works both ways gets one."""
        self.wait_until(f"game.status == 'playing' && game.send({json.dumps(text)})")
        self.wait_until(f"notices.some((it) => it.kind == 'message' && it.text == {json.dumps(text)})")


class PlayerTest(BrowserTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.files = Path(cls.enterClassContext(tempfile.TemporaryDirectory())) / "site"
        shutil.copytree(HERE / "page", cls.files)
        (cls.files / "package").symlink_to(PACKAGE)
        cls.site = cls.enterClassContext(Site(cls.files))

    def setUp(self):
        super().setUp()
        self.player = self.open_page(self.browser)

    def tearDown(self):
        self.assertEqual(self.player["uncaught"], [])
        self.browser.get("about:blank")

    def open_page(self, browser):
        browser.get(self.site.url)
        return Player(browser)

    def serve_echo(self, *flags, **options):
        return self.serve_web("--game", HERE / "echo", "--levels", write_workshop(self.folder),
                              "--drain-timeout", "0", *flags, **options)

    def refusal(self, action, *args, **options):
        with self.assertRaises(Refusal) as caught:
            action(*args, **options)
        self.assertEqual(caught.exception.name, "SeamlessError", caught.exception)
        return caught.exception


def over_each_transport(test_class):
    """Makes a test for each transport of every method whose name starts with `each_`."""
    for name in [name for name in vars(test_class) if name.startswith("each_")]:
        for transport in TRANSPORTS:
            def test(self, name=name, transport=transport):
                getattr(self, name)(transport)
            setattr(test_class, f"test_{name.removeprefix('each_')}_over_{transport}", test)
    return test_class
