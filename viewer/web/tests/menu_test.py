"""The ways into a room, and what a player is told when one is shut."""
import json
import urllib.request

from harness import wait_for
from play_page import MARKUP, PageTest


def ask_lobby(server, **wish):
    request = urllib.request.Request(f"{server.url}/v1/play", json.dumps(wish).encode(),
                                     {"Content-Type": "application/json"})
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as answer:
        return json.load(answer)


class Lobby(PageTest):
    def test_friends_meet_in_a_private_room_by_its_link_and_by_its_code(self):
        server = self.serve_echo()
        host = self.browser.current_window_handle
        self.visit(server.url, "Ann")
        self.click("#to-friends")
        self.click("#more")
        self.enter_by("#gather")
        self.sees("#options-title", "Your room is ready")
        [code] = self.texts("#room-code")
        link = self.find("#room-link").get_property("value")
        self.assertEqual(link, f"{server.url}/?code={code}")
        self.click("#resume")
        self.sees("#detail", "Waiting for 3")

        self.open_window()
        self.visit(link, MARKUP)
        self.sees("#pane-title", "You are invited!")
        self.enter_by("#join")
        self.sees("#leaders .name", "Ann", MARKUP)
        self.sees("#note", f"Hello, {MARKUP}")
        self.assertEqual(self.texts("#hud img"), [])
        self.click("#open-options")
        self.click("#leave")
        self.click("#to-rooms")
        self.sees("#rooms-status", "Nobody is playing yet. Be the first!")

        self.click("#to-home")
        self.click("#to-code")
        self.type("#name", "Bob")
        self.type("#code", f"{code[:3]} {code[3:]}".lower())
        self.enter_by("#join")
        self.browser.switch_to.window(host)
        self.sees("#leaders .name", "Ann", "Bob")

    def test_a_wrong_code_is_explained_and_can_be_put_right(self):
        server = self.serve_echo()
        self.visit(f"{server.url}/?code=K7MX4T")
        self.click("#join")
        self.sees("#banner-title", "No room has that code")
        self.assertEqual(server.get("/v1/rooms")["rooms"], [])
        self.click("#give-up")
        self.assertEqual(self.find("#code").get_property("value"), "K7MX4T")
        self.type("#code", ask_lobby(server, private=True)["code"])
        self.enter_by("#join")

    def test_a_party_keeps_its_seats_from_strangers(self):
        server = self.serve_echo()
        self.visit(server.url)
        self.click("#to-friends")
        self.click("#party")
        self.click("#more")
        self.enter_by("#gather")
        [code] = self.texts("#room-code")
        self.assertNotEqual(ask_lobby(server)["code"], code)
        self.assertEqual(ask_lobby(server, code=code)["code"], code)

    def test_a_public_room_is_listed_and_can_be_watched_and_joined(self):
        server = self.serve_echo()
        self.play(server, name="Ann")
        self.open_window()
        self.visit(server.url, "Bob")
        self.click("#to-rooms")
        self.sees("#room-list strong", "echo · reference")
        self.enter_by("#room-list .watch")
        self.sees("#watched", "Ann")
        self.assertEqual(list(self.seats(server)), ["Ann"])
        self.click("#open-options")
        self.click("#leave")
        self.click("#to-rooms")
        self.enter_by("#room-list .join")
        self.sees("#leaders .name", "Ann", "Bob")

    def test_a_closed_server_wants_a_sign_in_or_a_ticket(self):
        server = self.serve_echo("--key-file", self.make_keys())
        self.visit(server.url)
        wait_for(lambda: "Sign in" in "".join(self.texts("#menu-problem")))
        self.assertFalse(self.find("#play").is_enabled())
        _, answer = server.request("POST", "/v1/tickets", {"account": "42", "name": "Ann"})
        self.browser.get(f"{server.url}/#ticket={answer['ticket']}")
        self.enter_by("#play")
        self.assertEqual(self.seats(server)["Ann"]["account"], "42")

        server.request("DELETE", f"/v1/players/{self.seats(server)['Ann']['uid']}")
        self.sees("#banner-title", "You have been sent out")

    def test_play_goes_on_by_itself_after_a_restart(self):
        server = self.serve_echo()
        self.play(server)
        server.process.kill()
        server.exit_status()
        self.sees("#link-summary", "No link")
        self.assertNotEqual(self.texts("#banner-title"), [])
        server = self.serve_echo(web=server.web)
        self.is_in_room()
        self.assertEqual(list(self.seats(server)), ["Kit"])
