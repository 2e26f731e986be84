"""What the package costs a game: its download, and its garbage."""
import gzip
import re
import tarfile
import unittest

from browser import PACKAGE, needs_package
from harness import SOURCE, wait_for
from player import PlayerTest

FRAMES = 2000
# All that a game does in a frame. The pauses let snapshots in.
RUN_FRAMES = """
    window.drawFrame ??= function drawFrame() {
      game.update(held);
      game.body(game.player);
      game.field(game.player, "motto");
      game.field(game.player, "pet");
      game.published("greeting");
      game.carried(game.player, "pickup");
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
        player.hold(right=True, stickX=0.5, aim=0.25)
        player.join_directly(server.url, transport="websocket")
        player.wait_until("game.players.length == 8")
        # Until V8 has compiled a function well, it makes an object of each fraction.
        wait_for(lambda: self.bytes_for_each_frame() < 1)
        self.assertEqual(player["game.status"], "playing")
        player.run("const { body } = game; game.body = (id) => (window.kept = [body.call(game, id)])")
        self.assertGreater(self.bytes_for_each_frame(), 10)

    def bytes_for_each_frame(self):
        self.browser.execute_cdp_cmd("HeapProfiler.startSampling", {
            "samplingInterval": 16, "includeObjectsCollectedByMinorGC": True,
            "includeObjectsCollectedByMajorGC": True})
        self.player.run(RUN_FRAMES, FRAMES)
        profile = self.browser.execute_cdp_cmd("HeapProfiler.stopSampling", {})["profile"]
        return bytes_under(profile["head"], "drawFrame") / FRAMES
