import contextlib
import http.server
import io
import json
import os
import random
import stat
import struct
import threading
import unittest
import urllib.request
import zipfile
import zlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest import mock

from harness import BUILD, SOURCE, TOKEN, ProgramTest, run, wait_for

LEVELS = SOURCE / "levels"
TILESET = "<tileset firstgid='1' tilewidth='10' tileheight='10'/>"
ICY_TILESET = "<tileset tilewidth='10' tileheight='10'><tile id='0' type='ice'/></tileset>"


def tmx(objects="", width=20, tileset=TILESET):
    """A floor with a spawn on it, in tiles of 10 pixels."""
    cells = ",".join(["0"] * 9 * width + ["1"] * width)
    return (f"<map width='{width}' height='10' tilewidth='10' tileheight='10'>{tileset}"
            f"<layer name='ground'><data encoding='csv'>{cells}</data></layer><objectgroup>"
            f"<object type='spawn' x='15' y='90'/>{objects}</objectgroup></map>").encode()


def using(tileset):
    return tmx(tileset=f"<tileset firstgid='1' source='{tileset}'/>")


def box(role, x, y=80):
    return f"<object type='{role}' x='{x}' y='{y}' width='10' height='10'/>"


def slow_to_import():
    """Each of its objects looks through all of their layer's properties."""
    properties = "".join(f"<property name='p{n}'/>" for n in range(100_000))
    return tmx(f"<properties>{properties}</properties>" + box("conveyor", 50) * 9000)


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def stored(upload, version=1):
    """As the manual describes it, and as every later release has to read it."""
    head = {"seamless_upload": version, "level": "", "crc32": zlib.crc32(upload)}
    return json.dumps(head).encode() + b"\n" + upload


class UploadTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.uploads = self.folder / "data/uploads"

    def serve_uploads(self, *flags):
        self.server = self.serve("--uploads", self.uploads, *flags)

    def put(self, target, body):
        status, report = self.server.request("PUT", "/v1/levels/" + target, body)
        self.assertEqual(status, 200, report)
        return report

    def assert_refused(self, words, body, target="refused", expected=422):
        status, answer = self.server.request("PUT", "/v1/levels/" + target, body)
        self.assertEqual(status, expected, answer)
        self.assertIn(words, answer["error"])

    def width_in_play(self, level):
        """Opens a room on the level. None if the server has no such level."""
        status, room = self.server.request("POST", "/v1/rooms", {"level": level})
        if room.get("reason") == "unknown_level":
            return None
        self.assertEqual((status, room.get("level")), (201, level), room)
        return self.server.get(f"/v1/rooms-by-uid/{room['uid']}/level")["size"][0]

    def library(self):
        return self.server.get("/v1/levels")["uploads"]


class Routes(UploadTest):
    def test_the_answer_is_checks_report_with_a_picture_on_request(self):
        self.serve_uploads()
        file = self.folder / "high.tmx"
        file.write_bytes(tmx(box("goal", 100, 0)))
        checked = run("check", file, "--json", "--svg", self.folder / "picture.svg")
        expected = json.loads(checked.stdout) | {"listed": False, "games": ["sandbox"]}
        self.assertIn("found no way", expected["warnings"][-1])
        self.assertEqual(self.put("high", file.read_bytes()), expected)
        self.assertEqual(json.loads(run("check", file, "--json", "--upload").stdout),
                         json.loads(checked.stdout))
        picture = (self.folder / "picture.svg").read_text()
        self.assertEqual(self.put("high?svg", file.read_bytes())["svg"], picture)
        self.assertEqual(self.server.get("/v1/levels/high?svg")["svg"], picture)

    def test_a_level_is_added_replaced_and_deleted_under_a_running_room(self):
        self.serve_uploads()
        self.assertIsNone(self.width_in_play("cave"))
        self.put("cave", tmx(width=20))
        self.server.request("POST", "/v1/rooms", {"name": "first", "level": "cave"})
        self.put("cave", tmx(width=30))
        self.assert_refused("not valid XML", b"<map", "cave")
        self.assertEqual(self.width_in_play("cave"), 30)
        self.assertEqual(self.server.request("DELETE", "/v1/levels/cave"), (200, {}))
        self.assertIsNone(self.width_in_play("cave"))
        for method in ("GET", "DELETE"):
            self.assertEqual(self.server.request(method, "/v1/levels/cave")[0], 404)
        self.assertEqual(self.server.get("/v1/rooms/first/level")["size"][0], 20)

    def test_a_party_meets_on_it_by_a_code_and_quick_play_goes_elsewhere(self):
        self.serve_uploads()
        self.put("cave?listed", tmx())
        self.server.process.kill()
        self.serve_uploads("--web", "127.0.0.1:0")

        def play(**wish):
            request = urllib.request.Request(f"http://{self.server.web}/v1/play",
                                             json.dumps(wish).encode(),
                                             {"Content-Type": "application/json"})
            with urllib.request.urlopen(request) as answer:
                return json.load(answer)

        host = play(level="cave")
        self.assertEqual((host["level"], host["private"]), ("cave", True))
        self.assertEqual(play(code=host["code"])["level"], "cave")
        self.assertEqual(play()["level"], "reference")

    def test_a_level_is_unlisted_unless_asked_and_never_a_games(self):
        self.serve_uploads()
        for target in ("a?listed", "b", "c?listed=true", "c?listed=false", "d?listed=1"):
            self.put(target, tmx())
        self.server.request("DELETE", "/v1/levels/d")
        self.assertEqual(self.library()["listed"], ["a"])
        levels = self.server.request("POST", "/v1/reload")[1]["levels"]
        self.assertEqual([level["name"] for level in levels], ["reference"])

    def test_wrong_requests_name_their_cause(self):
        self.server = self.serve()
        self.assert_refused("--uploads DIR", tmx(), expected=409)
        self.serve_uploads()
        self.assert_refused("levels of sandbox", tmx(), "reference", 409)
        self.assertEqual(self.server.request("DELETE", "/v1/levels/reference")[0], 409)
        for wrong_id in ("..", "..%2Fout", ".hidden", "a%00b", "a%20b", "x" * 65):
            self.assert_refused("an id is", tmx(), wrong_id, 400)
        self.assert_refused("takes level, listed, svg", tmx(), "a?list", 400)
        self.assert_refused("true or false", tmx(), "a?listed=no", 400)
        self.assert_refused("empty", b"")
        self.assert_refused("neither XML nor JSON", b"\x89PNG\xff")
        self.assert_refused("Tiled tileset", ICY_TILESET.encode())
        self.assert_refused("at most 4194304 bytes", tmx().ljust(2**22 + 1), expected=413)
        self.assertEqual([file for file in self.uploads.rglob("*") if file.is_file()], [])

    def test_it_needs_the_token_and_takes_any_content_type(self):
        self.serve_uploads("--admin-token", TOKEN)
        self.assert_refused("admin token", tmx(), expected=401)
        headers = {"Authorization": f"Bearer {TOKEN}", "Content-Type": "application/zip"}
        status, _ = self.server.request("PUT", "/v1/levels/a", tmx().ljust(2**22), headers)
        self.assertEqual(status, 200)

    def test_uploads_that_come_together_leave_the_cache_as_the_folder_is(self):
        self.serve_uploads()
        with ThreadPoolExecutor(12) as pool:
            list(pool.map(lambda width: self.put("same", tmx(width=width)), range(20, 32)))
        self.assertEqual(self.width_in_play("same"), self.server.get("/v1/levels/same")["width_m"])


class Zips(UploadTest):
    def setUp(self):
        super().setUp()
        self.serve_uploads()

    def test_zips_as_people_make_them(self):
        hidden = {"__MACOSX/Cave/._cave.tmx": b"\0\5\x16\7", "Cave/.DS_Store": b"\0"}
        with mock.patch.object(zipfile.ZipInfo, "_encodeFilenameFlags",
                               lambda info: (info.filename.encode("cp437"), info.flag_bits)):
            explorer = zipped({"Höhle.TMX": using("glätte.tsx"), "Glätte.tsx": ICY_TILESET})
        for maker, upload in {
            "Finder": zipped({"Cave/": "", "Cave/cave.tmx": using("t.tsx"),
                              "Cave/t.tsx": ICY_TILESET} | hidden),
            "Explorer": explorer,
            "PowerShell": zipped({"maps\\": "", "maps\\cave.tmx": using("../sets/t.tsx"),
                                  "sets\\t.tsx": ICY_TILESET}),
            "gathered": zipped({"./cave.xml": using("C:/Users/me/t.xml"), "./t.xml": ICY_TILESET}),
            "overridden": zipped({"cave.tmx": tmx(), "cave.json": "{\"layers\":",
                                  "cave.seamless.toml": "[layers]\nground = 'ice'"}),
        }.items():
            with self.subTest(maker):
                self.assertEqual(self.put("cave", upload)["counts"]["ice"], 1)

    def test_the_bundled_levels_are_within_the_limits(self):
        files = {str(file.relative_to(LEVELS)): file.read_bytes()
                 for file in LEVELS.rglob("*") if file.is_file()}
        self.assert_refused("choose the level by its name", zipped(files))
        for name in ("meadow.tmx", "devices/workshop.tmx"):
            stem = (LEVELS / name).stem
            self.assertGreater(self.put(f"mine?level={stem}", zipped(files))["counts"]["goal"], 0)
        self.assertEqual(self.put("mine", files["glacier.ldtk"])["name"], "mine")

    def test_nothing_outside_the_upload_is_read(self):
        for folder in (self.folder, self.uploads):
            (folder / "t.tsx").write_text(ICY_TILESET)
        for path in (self.folder / "t.tsx", os.path.relpath(self.folder / "t.tsx"), "t.tsx"):
            self.assert_refused("not in the upload", using(path))
            self.assert_refused("not in the upload", zipped({"a.tmx": using(path)}))
        project = json.dumps({"objectTypesFile": str(self.folder / "t.tsx")})
        report = self.put("a", zipped({"a.tmx": tmx(), "a.tiled-project": project}))
        self.assertIn("not in the upload", "".join(report["warnings"]))
        link = zipfile.ZipInfo("t.tsx")
        link.external_attr = (stat.S_IFLNK | 0o777) << 16
        self.assert_refused("symbolic link",
                            zipped({"a.tmx": using("t.tsx"), link: str(self.folder / "t.tsx")}))
        for name in ("../a.tmx", "b\\..\\..\\a.tmx", str(self.folder / "a.tmx"), "C:\\a.tmx"):
            self.assert_refused("leads out of the zip", zipped({name: tmx()}))

    def test_bombs_and_damage(self):
        bomb = zipped({"a.tmx": tmx().ljust(2**24 + 1)})
        self.assert_refused("over 16 MiB", bomb)
        understated = bomb.replace(struct.pack("<I", 2**24 + 1), struct.pack("<I", 100))
        self.assertEqual(zipfile.ZipFile(io.BytesIO(understated)).infolist()[0].file_size, 100)
        self.assert_refused("over 16 MiB", understated)
        self.assert_refused("over 16 MiB", zipped({f"{n}.png": bytes(2**20) for n in range(17)}))
        self.assert_refused("limit is 1000", zipped({str(n): "" for n in range(1001)}))
        whole = zipped({"a.tmx": tmx()})
        self.assert_refused("no Tiled map", zipped({"inner.zip": whole}))
        self.assert_refused("twice", zipped({"a.tmx": tmx(), "./a.tmx": tmx()}))
        self.assert_refused("cut short", whole[:-30])
        self.assert_refused("damaged", whole.replace(struct.pack("<I", zlib.crc32(tmx())), b"oops"))


class Limits(UploadTest):
    def test_counts(self):
        self.serve_uploads()
        self.put("a", tmx(width=2000))
        self.assert_refused("129 crates", tmx(box("crate", 50) * 129))
        self.assert_refused("257 moving platforms", tmx(box("moving_platform", 50) * 257))
        self.assert_refused("2049 pickups", tmx(box("pickup", 50) * 2049))
        self.assert_refused("2001 metres", tmx(width=2001))
        noise = random.Random(1)
        note = "<object><properties><property name='a' value='{}'/></properties></object>"
        notes = "".join(note.format(noise.randbytes(30_000).hex()) for _ in range(20))
        self.assert_refused("to download", tmx(notes))

    def test_its_settings_may_change_only_how_things_move(self):
        self.serve_uploads()

        def with_setting(line):
            return zipped({"a.tmx": tmx(), "a.seamless.toml": "[settings]\n" + line})

        self.put("a", with_setting("physics.gravity = 10\nplayer.air_jumps = 1"))
        for line in ("tick_rate = 240", "view_distance = 0", "player.rigid = true"):
            self.assert_refused("may not set " + line.split()[0], with_setting(line))

    @unittest.skipIf("tsan" in BUILD.name, "under ThreadSanitizer it meets the limit of time first")
    def test_a_dear_spot_far_from_the_spawn_is_found(self):
        self.serve_uploads()
        slope = "<object type='solid' x='{}' y='90'><polygon points='0,0 60,0 60,-20'/></object>"
        heap = "".join(slope.format(4000 + n / 1000) for n in range(9000))
        self.assert_refused("costs too much to run", tmx(heap, width=500))

    def test_an_import_is_stopped_at_its_limit_of_time(self):
        self.serve_uploads("--upload-cpu-seconds", "1")
        self.assert_refused("over 1 s to import", slow_to_import())
        self.put("a", tmx())

    def test_an_import_does_not_hold_up_a_stop(self):
        self.serve_uploads("--upload-cpu-seconds", "600")
        threads = Path(f"/proc/{self.server.process.pid}/task")
        with ThreadPoolExecutor() as pool:
            answer = pool.submit(self.server.request, "PUT", "/v1/levels/a", slow_to_import())
            wait_for(lambda: any(file.read_text() for file in threads.glob("*/children")))
            self.server.process.terminate()
            self.assertEqual(answer.result(), (503, {"error": "the server is stopping"}))
        self.assertEqual(self.server.exit_status(), 0)

    @unittest.skipIf("san" in BUILD.name, "a sanitizer's memory cannot be limited")
    def test_an_import_is_stopped_at_its_limit_of_memory(self):
        self.serve_uploads()
        self.assert_refused("not enough memory", zipped({"a.tmj": "[" + '"",' * 5_500_000 + "0]"}))


class Storage(UploadTest):
    def test_what_was_acknowledged_survives_a_kill(self):
        self.serve_uploads()
        self.put("gone", tmx())
        self.server.request("DELETE", "/v1/levels/gone")
        self.put("kept?listed&level=b", zipped({"a.tmx": tmx(), "b.tmx": tmx(width=25)}))
        self.server.process.kill()
        leftover = self.uploads / "incoming/1.unfinished"
        leftover.touch()
        os.utime(leftover, (0, 0))
        self.serve_uploads()
        self.assertEqual(self.library(), {"listed": ["kept"], "cached": 0, "cached_bytes": 0})
        self.assertEqual((self.width_in_play("kept"), self.width_in_play("gone")), (25, None))
        self.assertFalse(leftover.exists())

    def test_a_disk_that_fails_is_not_acknowledged(self):
        self.serve_uploads()
        self.put("a", tmx())
        (self.uploads / "incoming").rmdir()
        self.assert_refused("incoming", tmx(width=30), "a", 507)
        self.assertEqual(self.width_in_play("a"), 20)

    def test_stored_files_are_read_by_their_version_and_checksum(self):
        self.uploads.mkdir(parents=True)
        past_todays_limits = tmx(width=2001)
        for name, content in {"first": stored(past_todays_limits), "later": stored(tmx(), 2),
                              "cut": stored(tmx())[:-1], "empty": b""}.items():
            (self.uploads / f"{name}.upload").write_bytes(content)
        self.serve_uploads()
        self.assertEqual(self.width_in_play("first"), 2001)
        for name, words in {"later": "later release", "cut": "damaged", "empty": "damaged"}.items():
            self.assertIsNone(self.width_in_play(name))
            self.assertIn(words, self.server.request("GET", f"/v1/levels/{name}")[1]["error"])

    def test_many_levels_load_on_demand_into_a_bounded_cache(self):
        self.uploads.mkdir(parents=True)
        content = stored(tmx("".join(box("pickup", 30 + 10 * n, 20) for n in range(400)), 500))
        (self.uploads / "0.upload").write_bytes(content)
        for number in range(1, 10_000):
            os.link(self.uploads / "0.upload", self.uploads / f"{number}.upload")
        self.serve_uploads("--level-cache-mb", "1")
        self.assertEqual(self.library()["cached"], 0)
        for number in (*range(0, 10_000, 1000), 0):
            self.assertEqual(self.width_in_play(str(number)), 500)
        self.assertIn(self.library()["cached"], range(1, 10))
        self.assertLessEqual(self.library()["cached_bytes"], 1_000_000)


class Store(UploadTest):
    def setUp(self):
        super().setUp()
        self.held = held = {}
        self.asked = asked = []

        class Handler(http.server.BaseHTTPRequestHandler):
            def do_GET(self):
                asked.append((self.path, self.headers["Authorization"]))
                status, body = held.get(self.path, (404, b""))
                self.send_response(status)
                self.send_header("Content-Length", str(len(body)))
                self.end_headers()
                with contextlib.suppress(ConnectionError):
                    self.wfile.write(body)

            def log_message(self, *_):
                pass

        store = self.enterContext(http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler))
        threading.Thread(target=store.serve_forever).start()
        self.addCleanup(store.shutdown)
        self.url = f"http://127.0.0.1:{store.server_port}"

    def test_a_level_is_fetched_once_and_again_after_a_delete(self):
        self.server = self.serve("--level-store", self.url + "/maps/{id}.zip",
                                 SEAMLESS_LEVEL_STORE_TOKEN=TOKEN)
        self.held["/maps/cave.zip"] = 200, zipped({"a.tmx": tmx()})
        with ThreadPoolExecutor(4) as pool:
            self.assertEqual(list(pool.map(self.width_in_play, ["cave"] * 8)), [20] * 8)
        self.assertIsNone(self.width_in_play("../cave"))
        self.assertEqual(self.asked, [("/maps/cave.zip", f"Bearer {TOKEN}")])
        self.held["/maps/cave.zip"] = 200, tmx(width=30)
        self.assertEqual(self.server.request("DELETE", "/v1/levels/cave")[0], 200)
        self.assertEqual(self.width_in_play("cave"), 30)

    def test_its_levels_have_the_limits_of_uploads(self):
        self.serve_uploads("--level-store", self.url)
        for name, status, words, reply in [
            ("wide", 422, "2001 metres", (200, tmx(width=2001))),
            ("nosy", 422, "not in the upload", (200, using(LEVELS / "tiles.tsx"))),
            ("huge", 503, "level store", (200, tmx().ljust(2**22 + 1))),
            ("down", 503, "answered 500", (500, tmx())),
            ("none", 404, "no such", (404, b"")),
        ]:
            with self.subTest(name):
                self.held["/" + name] = reply
                self.assertIsNone(self.width_in_play(name))
                answered, answer = self.server.request("GET", "/v1/levels/" + name)
                self.assertEqual(answered, status)
                self.assertIn(words, answer["error"])
        self.held["/down"] = 200, tmx()
        self.assertEqual(wait_for(lambda: self.width_in_play("down")), 20)
        self.put("down", tmx(width=30))
        self.assertEqual(self.width_in_play("down"), 30)


class Subfolders(ProgramTest):
    def test_levels_looks_into_them_only_when_asked(self):
        (self.folder / "maps/more").mkdir(parents=True)
        for name in ("top.tmx", "more/deep.tmx"):
            (self.folder / "maps" / name).write_bytes(tmx())
        for flags, names in [((), ["top"]), (("--levels-recursive",), ["deep", "top"])]:
            levels = self.serve("--levels", self.folder / "maps", *flags).get("/v1/levels")["levels"]
            self.assertEqual([level["name"] for level in levels], names)
