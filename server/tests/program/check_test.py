import json
import shutil
from xml.etree import ElementTree

from harness import REFERENCE, ProgramTest, run


class Check(ProgramTest):
    def test_reports_layers_and_counts_and_draws_them(self):
        picture = self.folder / "reference.svg"
        result = run("check", REFERENCE, "--json", "--svg", picture,
                     "--set", "level.merge_tiles=false")
        report = json.loads(result.stdout)
        self.assertEqual([report[key] for key in ("name", "width_m", "height_m", "warnings")],
                         ["reference", 128, 32, []])
        self.assertEqual(report["layers"][0], {"name": "solid", "cells": 601, "role": "solid",
                                               "why": 'the layer\'s name "solid"'})
        used = {role: count for role, count in report["counts"].items() if count}
        self.assertEqual(used, {"solid": 601, "moving_platform": 4, "crate": 8, "spawn": 64})
        legend = [text.text for text in ElementTree.parse(picture).findall("{*}text")]
        self.assertEqual(legend[1:], list(used))

    def test_a_broken_level_fails_and_names_the_file_and_the_layer(self):
        level = self.folder / "short.tmj"
        level.write_text(REFERENCE.read_text().replace("128", "129"))
        result = run("check", level, "--json")
        self.assertEqual((result.returncode, result.stdout), (1, ""))
        self.assertIn('short.tmj: layer "solid": its data holds 4096 cells', result.stderr)

    def test_the_picture_never_replaces_the_level(self):
        level = shutil.copy(REFERENCE, self.folder)
        self.assertEqual(run("check", level, "--svg", level).returncode, 2)
        self.assertEqual(run("check", level).returncode, 0)
