"""Small levels that are easy to misread, through the command line."""
import json
from pathlib import Path

from harness import ProgramTest, run

CASES = Path(__file__).parent / "level_cases"


class LevelCases(ProgramTest):
    def simulate(self, name, ticks, *flags, inputs=b""):
        (self.folder / "inputs.txt").write_bytes(inputs)
        result = run("simulate", CASES / name, "--ticks", str(ticks),
                     "--inputs", self.folder / "inputs.txt", *flags)
        self.assertEqual(result.returncode, 0, result.stderr)
        return [json.loads(line) for line in result.stdout.splitlines()]

    def check(self, name, *flags):
        result = run("check", CASES / name, "--json", *flags)
        self.assertEqual(result.returncode, 0, result.stderr)
        return json.loads(result.stdout)

    def assert_warns(self, name, words):
        self.assertIn(words, "\n".join(self.check(name)["warnings"]))

    def assert_rests(self, ticks, y):
        self.assertTrue(ticks[-1]["grounded"])
        self.assertAlmostEqual(ticks[-1]["y"], y, delta=0.01)

    def assert_happens(self, ticks, event):
        self.assertIn(event, [name for tick in ticks for name in tick["events"]])

    def test_a_closed_triangle_is_a_slope_merged_or_not(self):
        for merge in ("true", "false"):
            ticks = self.simulate("closed-triangle.tmx", 35, "--at", "2,1.7",
                                  "--set", f"level.merge_tiles={merge}", inputs=b"0 right")
            self.assertAlmostEqual(ticks[-1]["x"], 6.59, delta=0.01)

    def test_no_spawn_is_over_half_way_to_the_first_checkpoint(self):
        # One to a metre, from 1 to 7.
        self.assertEqual(self.check("spawns-past-checkpoint.tmj")["counts"]["spawn"], 7)

    def test_a_tag_is_read_as_words(self):
        self.assert_happens(self.simulate("spike-up-tag.ldtk", 40, "--at", "5.5,4"), "died")

    def test_art_on_a_solid_tile_leaves_it_solid(self):
        self.assert_rests(self.simulate("stacked-tiles.ldtk", 25, "--at", "5.5,3"), 1.7)
        self.assertEqual(self.check("stacked-tiles.ldtk")["layers"][0]["cells"], 10)

    def test_tiles_keep_their_size(self):
        self.assert_rests(self.simulate("large-tiles.ldtk", 25, "--at", "5.5,4"), 2.7)

    def test_warns_of_a_solid_value_whose_tiles_are_not_tagged_so(self):
        self.assert_warns("untagged-pillars.ldtk", 'value 2 "Pillars": it is solid, though')

    def test_warns_of_solid_art_beside_a_collision_layer(self):
        self.assert_warns("art-beside-colliders.tmj", '"platforms": it is solid by its name alone')

    def test_a_collidable_goal_is_a_goal(self):
        self.assert_happens(self.simulate("goal-collidable.tmj", 60, inputs=b"0 right"), "finish")

    def test_class_defaults_come_from_the_project(self):
        self.assert_rests(self.simulate("class-defaults/map.tmj", 60, "--at", "3.5,6"), 4.7)
        ticks = self.simulate("class-defaults/map.tmj", 60, "--at", "9,4")
        self.assertAlmostEqual(max(tick["vy"] for tick in ticks), 12, delta=0.7)

    def test_an_objects_speed_beats_its_animations(self):
        self.assertEqual(self.check("nested-class-member.tmx")["counts"]["conveyor"], 1)
        self.assertAlmostEqual(self.simulate("nested-class-member.tmx", 60)[-1]["vx"], 2, delta=0.01)

    def test_a_teleport_into_another_level_is_a_warning(self):
        self.assert_warns("cross-level-teleport.ldtk", "leads into another level")

    def test_the_only_tile_layer_is_solid_whatever_its_name(self):
        report = self.check("only-layer-background.tmj")
        self.assertEqual([layer["role"] for layer in report["layers"]], ["solid", "spawn"])
        self.assertIn("taken as the ground", report["warnings"][0])

    def test_warns_of_a_deadly_spawn(self):
        self.assert_warns("spawn-over-hazard.tmj", "the spawn at 5.5, 4.0 m is in or over a hazard")

    def test_says_where_players_start_without_a_spawn(self):
        first = self.simulate("no-spawn.tmj", 1)[0]
        self.assert_warns("no-spawn.tmj", f"no spawn, so players start from {first['x']:.1f}, 1.0 m")

    def test_inputs_may_have_old_line_ends(self):
        plain, old = (self.simulate("no-spawn.tmj", 30, "--at", "5,1.7", inputs=text)
                      for text in (b"0 right\n", b"# a run\r0 right\r"))
        self.assertEqual(old, plain)
        self.assertGreater(old[-1]["x"], 9)
