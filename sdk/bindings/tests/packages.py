"""What the tests of the C# and LÖVE packages share. sdk/NAME/check runs them."""
import base64
import hmac
import json
import os
import re
import time
from pathlib import Path

from harness import SOURCE, ProgramTest, environment, run, wait_for

PACKAGE = Path(os.environ["SEAMLESS_PACKAGE"])
PROBE = Path(__file__).resolve().parent / "probe"
SECRET = "a-secret-that-is-only-for-these-tests"


def token_for(account):
    def encode(data):
        return base64.urlsafe_b64encode(data).rstrip(b"=")

    parts = {"alg": "HS256", "typ": "JWT"}, {"sub": account, "exp": int(time.time()) + 3600}
    signed = b".".join(encode(json.dumps(part).encode()) for part in parts)
    return (signed + b"." + encode(hmac.digest(SECRET.encode(), signed, "sha256"))).decode()


def first_program(page, language):
    return re.search(f"```{language}\n(.*?)```", (SOURCE / "docs" / page).read_text(), re.S)[1]


def own_position(server):
    """Of the one player of the one room, once there is one."""
    for room in server.get("/v1/rooms")["rooms"]:
        for body in server.get(f"/v1/rooms/{room['name']}").get("bodies", []):
            if body["kind"] == "player":
                return body["position"]
    return None


class PackageTest(ProgramTest):
    def serve_game(self, game, *flags):
        return self.serve("--game", game, "--mode", "none", *flags)

    def serve_party(self):
        return self.serve_game(SOURCE / "games/party", "--set", "party.bots=false",
                               "--set", "party.min_players=32")

    def serve_probe(self):
        """Gives the environment for a suite that plays it."""
        server = self.serve_game(PROBE, "--web", "127.0.0.1:0", "--lobby-setting",
                                 "player.run_speed", "--lobby-setting", "player.collide")
        key, secret = self.folder / "probe.key", self.folder / "accounts.secret"
        secret.write_text(SECRET)
        run("keygen", key).check_returncode()
        closed = self.serve_game(PROBE, "--key-file", key, "--jwt-key", secret,
                                 "--web", "127.0.0.1:0")
        _, issued = closed.request("POST", "/v1/tickets", {"account": "42"})
        return environment(
            PROBE_SERVER=server.game, PROBE_LOBBY=f"http://{server.web}",
            PROBE_CLOSED_SERVER=closed.game, PROBE_TICKET=issued["ticket"],
            PROBE_CLOSED_LOBBY=f"http://{closed.web}", PROBE_TOKEN=token_for("43"),
            PROBE_VERSION=run("--version").stdout.split()[1],
        )

    def assert_runs_right(self, server, press_right):
        start = wait_for(lambda: own_position(server))
        press_right()
        wait_for(lambda: own_position(server)[0] > start[0] + 3)
