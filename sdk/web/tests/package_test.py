"""What the package costs a game: its download, and its garbage."""
import gzip
import re
import tarfile
import unittest

from browser import PACKAGE, needs_package
from harness import SOURCE
from player import PlayerTest

FRAMES = 2000
# All that a game does in a frame, and as many frames as V8 needs to compile it well.
RUN_FRAMES = """
    const input = { right: true, stickX: 0.5, aim: 0.25 };
    window.drawFrame ??= function drawFrame() {
      game.update(input);
      game.body(game.player);
      game.field(game.player, "motto");
      game.field(game.player, "pet");
      game.published("greeting");
      game.carried(game.player, "coin");
    };
    for (let frame = 0; frame < args[0]; frame++) {
      drawFrame();
      if (frame % 20 == 0) await new Promise((resolve) => setTimeout(resolve));
    }"""


def bytes_under(node, function, is_inside=False):
    is_inside = is_inside or node["callFrame"]["functionName"] == function
    return is_inside * node["selfSize"] + sum(
        bytes_under(child, function, is_inside) for child in node["children"])


@needs_package
class Tarball(unittest.TestCase):
    def setUp(self):
        [file] = PACKAGE.parent.glob("seamless-client-*.tgz")
        self.tarball = self.enterContext(tarfile.open(file))

    def read(self, name):
        return self.tarball.extractfile(f"package/{name}").read()

    def test_a_player_downloads_at_most_500_kb(self):
        sizes = [len(gzip.compress(self.read(name), 6)) for name in ("seamless.js", "seamless.wasm")]
        self.assertLessEqual(sum(sizes), 500_000, sizes)

    def test_it_reaches_all_of_the_c_api(self):
        header = (SOURCE / "client/include/seamless/client/seamless.h").read_text()
        unused = set(re.findall(r"(seamless_\w+)\(", header)) - set(
            re.findall(r"(seamless_\w+)\(", self.read("seamless.js").decode()))
        self.assertEqual(unused, {
            # Each of these is a special case of another.
            "seamless_update", "seamless_own_body", "seamless_get_property",
            # listRooms does their work with fetch.
            "seamless_list_rooms", "seamless_update_room_list", "seamless_room_at",
            "seamless_destroy_room_list"})


class Garbage(PlayerTest):
    def test_a_frame_makes_none(self):
        server, player = self.serve_echo(), self.player
        self.add_bots(server, 7, "--room", "arena")
        player.join_directly(server.url, transport="websocket")
        player.wait_until("game.players.length == 8")
        player.run(RUN_FRAMES, 10 * FRAMES)
        self.browser.execute_cdp_cmd("HeapProfiler.startSampling", {
            "samplingInterval": 16, "includeObjectsCollectedByMinorGC": True,
            "includeObjectsCollectedByMajorGC": True})
        player.run(RUN_FRAMES, FRAMES)
        profile = self.browser.execute_cdp_cmd("HeapProfiler.stopSampling", {})["profile"]["head"]
        self.assertGreater(bytes_under(profile, "(root)"), 0)
        # The smallest object has 12 bytes, so this is less than one in every three frames.
        self.assertLess(bytes_under(profile, "drawFrame") / FRAMES, 4)
