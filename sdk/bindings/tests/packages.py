"""What the tests of the C# and LÖVE packages share. sdk/NAME/check runs them."""
import os
import re
from pathlib import Path

from harness import SOURCE, ProgramTest, environment, run, wait_for

PACKAGE = Path(os.environ["SEAMLESS_PACKAGE"])
PROBE = Path(__file__).resolve().parent / "probe"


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
        server = self.serve_game(PROBE, "--web", "127.0.0.1:0")
        key = self.folder / "probe.key"
        run("keygen", key).check_returncode()
        closed = self.serve_game(PROBE, "--key-file", key)
        _, issued = closed.request("POST", "/v1/tickets", {"account": "42"})
        return environment(
            PROBE_SERVER=server.game, PROBE_LOBBY=f"http://{server.web}",
            PROBE_CLOSED_SERVER=closed.game, PROBE_TICKET=issued["ticket"],
            PROBE_VERSION=run("--version").stdout.split()[1],
        )

    def assert_runs_right(self, server, press_right):
        start = wait_for(lambda: own_position(server))
        press_right()
        wait_for(lambda: own_position(server)[0] > start[0] + 3)
