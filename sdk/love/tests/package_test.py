"""Uses the LÖVE package as a studio would. sdk/love/check runs this."""
import os
import shutil
import subprocess
import unittest
from pathlib import Path

from harness import PATIENCE_S, environment, wait_for
from packages import PACKAGE, PackageTest, first_program

SUITE = Path(__file__).resolve().parent / "suite"


class LoveTest(PackageTest):
    def setUp(self):
        super().setUp()
        (archive,) = PACKAGE.glob("seamless-love-*.zip")
        shutil.unpack_archive(archive, self.folder)
        self.game = self.folder / "my game é"
        shutil.copytree(self.folder / "seamless", self.game / "seamless")

    def run_love(self, game, variables=None):
        variables = (variables or environment()) | {"SDL_VIDEODRIVER": "dummy"}
        return subprocess.run(["love", game], env=variables, text=True, timeout=10 * PATIENCE_S,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT)

    def assert_plays(self, server, *arguments):
        display = self.start("Xvfb", "-displayfd", "1", "-screen", "0", "960x540x24",
                             stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        # Killed, it would leave its socket behind.
        self.addCleanup(lambda: (display.terminate(), display.wait()))
        variables = environment(DISPLAY=f":{display.stdout.readline().strip()}",
                                SDL_VIDEODRIVER="x11", ALSOFT_DRIVERS="null")
        love = self.start("love", *arguments, env=variables)
        self.assert_runs_right(server, lambda: subprocess.run(
            ["xdotool", "mousemove", "400", "300", "keydown", "Right"], env=variables, check=True))
        love.terminate()
        self.assertEqual(love.wait(PATIENCE_S), 0)
        wait_for(lambda: server.get("/v1/stats")["players"] == 0)

    def test_the_suite_passes(self):
        shutil.copytree(SUITE, self.game, dirs_exist_ok=True)
        result = self.run_love(self.game, self.serve_probe())
        self.assertEqual(result.returncode, 0, result.stdout)
        self.assertRegex(result.stdout, r"^(\d+) of \1 passed\n$")

    def test_the_example_plays_the_party(self):
        server = self.serve_party()
        self.assert_plays(server, self.folder / "example", server.game)

    def test_the_manuals_program_moves_a_player(self):
        server = self.serve_party()
        program = first_program("love.md", "lua")
        self.assertIn("127.0.0.1:7777", program)
        (self.game / "main.lua").write_text(program.replace("127.0.0.1:7777", server.game))
        self.assert_plays(server, self.game)

    def test_a_packed_game_needs_the_library_beside_it(self):
        shutil.copy(SUITE / "conf.lua", self.game)
        (self.game / "main.lua").write_text(
            'local loaded, result = pcall(require, "seamless")\n'
            'print(loaded and "loaded " .. result.version or result)\n'
            "love.event.quit()\n")
        packed = self.folder / "game.love"
        os.rename(shutil.make_archive(packed, "zip", self.game), packed)
        self.assertIn("needs libseamless.so beside it", self.run_love(packed).stdout)
        shutil.copy(self.game / "seamless/linux-x64/libseamless.so", self.folder)
        self.assertRegex(self.run_love(packed).stdout, r"^loaded \d")


if __name__ == "__main__":
    unittest.main()
