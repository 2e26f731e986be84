import json
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

from harness import REFERENCE, run


class Simulate(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def simulate(self, inputs, *flags):
        (self.folder / "inputs.txt").write_text(inputs)
        return run("simulate", REFERENCE, "--ticks", "60", "--inputs", self.folder / "inputs.txt", *flags)

    def ticks(self, inputs, *flags):
        result = self.simulate(inputs, *flags)
        self.assertEqual(result.returncode, 0, result.stderr)
        return [json.loads(line) for line in result.stdout.splitlines()]

    def test_prints_each_tick_and_draws_the_path(self):
        svg = self.folder / "path.svg"
        ticks = self.ticks("0 right\n2 jump\n", "--at", "2,2.7", "--set", "player.jump_speed=20", "--svg", svg)
        self.assertEqual([tick["tick"] for tick in ticks], list(range(1, 61)))
        self.assertEqual((ticks[0]["vx"], ticks[0]["grounded"]), (1, True))
        self.assertEqual([tick["tick"] for tick in ticks if tick["events"] == ["jump"]], [3])
        self.assertAlmostEqual(max(tick["y"] for tick in ticks), 2.7 + 20**2 / 80, delta=0.01)
        self.assertTrue(ElementTree.parse(svg).getroot().tag.endswith("svg"))

    def test_a_start_inside_the_floor_is_ejected(self):
        first = self.ticks("", "--at", "3,1")[0]
        self.assertEqual(first["events"], ["ejected"])
        self.assertAlmostEqual(first["y"], 2.7, delta=0.001)

    def test_mistakes_get_one_line(self):
        for status, words, inputs, *flags in [
            (1, "inputs.txt:2: 'hop' is not a button", "0 right\n5 hop\n"),
            (2, "expected X,Y", "", "--at", "3"),
            (2, "did you mean 'physics.gravity'", "", "--set", "physics.gravty=9"),
        ]:
            result = self.simulate(inputs, *flags)
            self.assertEqual((result.returncode, result.stdout), (status, ""), result.stderr)
            self.assertEqual(len(result.stderr.splitlines()), 1, result.stderr)
            self.assertIn(words, result.stderr)
