import json
import math
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

import workshop
from harness import REFERENCE, run


class Simulate(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def simulate(self, inputs, *flags, level=REFERENCE):
        (self.folder / "inputs.txt").write_text(inputs)
        return run("simulate", level, "--ticks", "60", "--inputs", self.folder / "inputs.txt", *flags)

    def ticks(self, inputs, *flags, level=REFERENCE):
        result = self.simulate(inputs, *flags, level=level)
        self.assertEqual(result.returncode, 0, result.stderr)
        return [json.loads(line) for line in result.stdout.splitlines()]

    def in_workshop(self, inputs, *flags):
        """Each tick's events, and its things by the editor's id."""
        ticks = self.ticks(inputs, "--things", *flags, level=workshop.write_workshop(self.folder))
        return ([tick["events"] for tick in ticks],
                [{thing["object"]: thing for thing in tick["things"]} for tick in ticks])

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

    def test_things_come_only_when_asked_for(self):
        self.assertNotIn("things", self.ticks("0 a b")[0])

    def test_things_have_the_editors_id_a_class_and_a_pose(self):
        _, things = self.in_workshop("")
        last = things[-1]
        self.assertEqual(set(last), set(range(workshop.COIN, workshop.SAW + 1)))
        self.assertEqual({number for number, thing in last.items() if not thing["solid"]},
                         {workshop.COIN, workshop.SWITCH, workshop.WIND, workshop.SAW})
        self.assertEqual([last[workshop.GATE][key] for key in ("class", "x", "y")], ["gate", 12.5, 4])
        self.assertAlmostEqual(last[workshop.WHEEL]["angle"], math.pi / 2, places=3)
        self.assertAlmostEqual(last[workshop.SAW]["x"], 42.5, places=3)
        self.assertAlmostEqual(last[workshop.SAIL]["angle"], math.pi / 4, delta=0.03)
        self.assertLess(last[workshop.BALL]["y"], 3)

    def test_a_coin_goes_and_a_gate_opens_with_their_events(self):
        events, things = self.in_workshop("0 right")
        self.assertEqual(sum(events, []), ["pickup", "switched"])
        taken, pressed = events.index(["pickup"]), events.index(["switched"])
        self.assertEqual([workshop.COIN in things[at] for at in (taken - 1, taken)], [True, False])
        self.assertEqual([things[at][workshop.SWITCH]["active"] for at in (pressed - 1, pressed)],
                         [False, True])
        self.assertEqual([things[at][workshop.GATE]["solid"] for at in (pressed - 1, pressed + 1)],
                         [True, False])

    def test_a_floor_crumbles_and_a_wall_breaks(self):
        for number, event, inputs, start in [(workshop.CRUMBLE, "crumbled", "", "16,6.7"),
                                             (workshop.BREAKABLE, "broken", "0 right dash", "17,1.7")]:
            events, things = self.in_workshop(inputs, "--at", start)
            self.assertEqual(sum(events, []).count(event), 1)
            self.assertEqual([things[at][number]["solid"] for at in (0, -1)], [True, False])

    def test_with_things_the_picture_shows_how_the_level_ends(self):
        level, svg = workshop.write_workshop(self.folder), self.folder / "path.svg"

        def picture(*flags):
            self.ticks("0 right", "--svg", svg, *flags, level=level)
            return {tuple(element.items()) for element in ElementTree.parse(svg).iter()}

        # The ball has dropped and the sail has turned.
        self.assertGreaterEqual(len(picture("--things") - picture()), 2)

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
