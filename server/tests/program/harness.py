"""Starts the built programs on free loopback ports, and stops them after each test."""
import contextlib
import http.client
import json
import os
import queue
import shutil
import subprocess
import tempfile
import threading
import time
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[3]
BUILD = Path(os.environ.get("SEAMLESS_BUILD_DIR", SOURCE / "build"))
SERVER = BUILD / "bin/seamless-server"
STUDIO_SERVER = BUILD / "tests/studio_server"
REFERENCE = SOURCE / "levels/reference.tmj"
TOKEN = "a-token-only-for-tests"
PATIENCE_S = 60


def environment(**extra):
    ours = ("SEAMLESS_", "AGONES_")
    return {key: value for key, value in os.environ.items() if not key.startswith(ours)} | extra


def run(*arguments, **variables):
    return subprocess.run([SERVER, *arguments], env=environment(**variables), text=True,
                          capture_output=True, timeout=PATIENCE_S)


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE_S
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.1)
    return result


class Server:
    def __init__(self, process, log_file):
        self.process = process
        self.log = log_file.read_text
        line = process.stdout.readline()
        assert line, self.log()
        addresses = json.loads(line)
        self.game = addresses.get("game")
        self.admin = addresses["admin"]
        self.web = addresses.get("web")

    def request(self, method, path, body=None, headers=None):
        """Returns the status and the body, which is parsed if it is JSON."""
        headers = dict(headers or {})
        if isinstance(body, dict):
            body = json.dumps(body)
            headers.setdefault("Content-Type", "application/json")
        connection = http.client.HTTPConnection(self.admin, timeout=PATIENCE_S)
        with contextlib.closing(connection):
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            text = response.read().decode()
        is_json = response.headers["Content-Type"] == "application/json"
        return response.status, json.loads(text) if is_json else text

    def get(self, path):
        status, body = self.request("GET", path)
        assert status == 200, (path, status, body)
        return body

    def exit_status(self):
        return self.process.wait(PATIENCE_S)


class Player:
    def __init__(self, process):
        self.process = process
        self.lines = queue.Queue()
        threading.Thread(target=lambda: list(map(self.lines.put, process.stdout))).start()

    def hears(self):
        return self.lines.get(timeout=PATIENCE_S).strip()

    def say(self, message):
        print(message, file=self.process.stdin, flush=True)

    def leave(self):
        self.process.stdin.close()


class ProgramTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def start(self, *command, **options):
        process = self.enterContext(subprocess.Popen(command, text=True, **options))
        self.addCleanup(process.kill)
        return process

    def serve(self, *flags, program=SERVER, stderr=None, **variables):
        log_file = Path(tempfile.mkdtemp(dir=self.folder)) / "log"
        defaults = dict(SEAMLESS_BIND="127.0.0.1:0", SEAMLESS_ADMIN="127.0.0.1:0",
                        SEAMLESS_LEVELS=str(REFERENCE), SEAMLESS_THREADS="1")
        with log_file.open("w") as log:
            process = self.start(program, "serve", *flags, env=environment(**defaults | variables),
                                 stdout=subprocess.PIPE, stderr=stderr or log)
        server = Server(process, log_file)
        self.addCleanup(lambda: self.assertNotIn("Sanitizer", server.log()))
        return server

    def start_nginx(self, server_block):
        folders = "".join(f"{kind}_temp_path {kind};"
                          for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
        (self.folder / "nginx.conf").write_text(f"""
            daemon off; master_process off; pid nginx.pid; events {{}}
            http {{ access_log off; {folders} server {{ {server_block} }} }}""")
        path = f"{os.environ['PATH']}:{SOURCE}/build-tools/usr/sbin"
        self.start(shutil.which("nginx", path=path) or "nginx", "-e", "stderr",
                   "-p", self.folder, "-c", "nginx.conf")

    def connect(self, server, name="player", room="arena", ticket=""):
        return Player(self.start(BUILD / "tests/puppet", server.game, name, room, ticket,
                                 stdin=subprocess.PIPE, stdout=subprocess.PIPE))

    def join(self, server, **who):
        player = self.connect(server, **who)
        self.assertEqual(player.hears(), "welcome")
        return player

    def make_keys(self):
        file = self.folder / "server.key"
        self.assertEqual(run("keygen", file).returncode, 0)
        return file

    def stall(self, player):
        """Blocks the player's shard, and returns what frees it."""
        file = self.folder / "stall"
        file.touch()
        player.say(f"stall while {file}")
        return file.unlink
