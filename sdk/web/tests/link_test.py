"""A game goes on through all that befalls a browser's connection."""
from harness import wait_for
from player import PlayerTest, over_each_transport
from relay import Relay

# Timers fire in their order, however late an overloaded machine makes them.
WATCH_FALLBACK = """
    window.tried = [];
    for (const name of ["WebTransport", "WebSocket"]) {
      window[name] = new Proxy(window[name], { construct(target, parameters) {
        if (tried.push(name) == 1) setTimeout(() => tried.push("a second"), 1000);
        return new target(...parameters);
      } });
    }"""


@over_each_transport
class Link(PlayerTest):
    def relay(self, server, **faults):
        return self.enterContext(Relay(server.web, **faults))

    def assert_same_seat(self, server, seat):
        self.player.hears_echo("back again")
        self.assertEqual({name: each["uid"] for name, each in self.seats(server).items()},
                         {"Kit": seat["uid"]})
        self.assertNotIn("closed", self.player["statuses"])

    def take_the_pickup(self, server):
        """And waits until a journal would have that too."""
        self.player.hold(right=True)
        self.player.wait_until("game.me?.x > 7")
        self.player.hold()
        self.wait_for_ticks(server, 90)

    def wait_for_ticks(self, server, count):
        start = server.get("/v1/stats")["room_ticks"]
        wait_for(lambda: server.get("/v1/stats")["room_ticks"] > start + count)

    def test_falls_back_within_a_second_where_udp_is_blocked(self):
        relay = self.relay(self.serve_echo(), udp_loss=1)
        self.player.run(WATCH_FALLBACK)
        self.player.join_directly(relay.url)
        self.assertEqual(self.player["tried.slice(0, 2)"], ["WebTransport", "WebSocket"])
        self.assertEqual(self.player["game.transport"], "websocket")
        self.assertGreater(relay.dropped, 0)
        self.player.hears_echo("over TCP")

    def test_falls_back_where_either_end_lacks_webtransport(self):
        self.player.join_directly(self.serve_echo("--no-webtransport").url)
        self.assertEqual(self.player["game.transport"], "websocket")
        self.player.run("game.close(); delete window.WebTransport")
        self.player.join_directly(self.serve_echo().url)
        self.assertEqual(self.player["game.transport"], "websocket")

    def test_changes_transport_and_keeps_the_seat(self):
        server = self.serve_echo()
        relay = self.relay(server)
        self.player.join_directly(relay.url)
        seat = wait_for(lambda: (it := self.seats(server)["Kit"])["transport"] == "webtransport" and it)
        relay.udp_loss = 1
        wait_for(lambda: self.seats(server)["Kit"]["transport"] == "websocket")
        self.assert_same_seat(server, seat)

    def test_plays_on_a_lossy_link(self):
        relay, player = self.relay(self.serve_echo(), udp_loss=0.15), self.player
        player.join_directly(relay.url, transport="webtransport", addedRoundTripMs=100, addedJitterMs=20)
        player.run("for (let n = 0; n < 20; n++) game.send(`${n} `.repeat(400))")
        player.hold(right=True)
        player.hears_echo("the last")
        self.assertEqual(player["notices.flatMap((it) => (it.bytes ? [it.text] : []))"],
                         [f"{n} " * 400 for n in range(20)] + ["the last"])
        player.wait_until("game.link.lossPercent > 3 && game.link.roundTripMs > 80")
        player.wait_until("game.carried(game.player, 'pickup') == 1 && game.me.x > 14")

    def each_survives_a_change_of_network(self, transport):
        server = self.serve_echo()
        relay = self.relay(server)
        self.player.join_directly(relay.url, transport=transport)
        seat = self.seats(server)["Kit"]
        relay.change_network()
        self.player.wait_until("statuses.includes('interrupted')")
        self.assert_same_seat(server, seat)

    def each_survives_a_server_restart(self, transport):
        server = self.serve_echo()
        self.player.join_directly(server.url, transport=transport)
        server.process.kill()
        self.player.wait_until("game.status == 'interrupted'")
        server = self.serve_echo(web=server.web)
        self.player.hears_echo("after the restart")
        self.assertEqual(self.seats(server)["Kit"]["transport"], transport)
        self.assertNotIn("closed", self.player["statuses"])

    def each_takes_its_match_up_again_from_a_journal(self, transport):
        journal = "--journal", self.folder / "journal"
        server, player = self.serve_echo(*journal), self.player
        player.join(server.url, private=True, transport=transport)
        self.take_the_pickup(server)
        code = player["game.code"]
        server.process.kill()
        player.wait_until("game.status == 'interrupted'")
        self.serve_echo(*journal, web=server.web)
        player.hears_echo("after the crash")
        self.assertEqual(player["[game.code, game.carried(game.player, 'pickup')]"], [code, 1])

    def each_follows_its_room_to_another_server(self, transport):
        first, second, player = self.serve_echo(), self.serve_echo(), self.player
        player.join(first.url, transport=transport)
        self.take_the_pickup(first)
        status, answer = first.request("POST", "/v1/handover", {"to": f"http://{second.admin}"})
        self.assertLess(status, 300, answer)
        wait_for(lambda: self.seats(second).get("Kit", {}).get("transport") == transport)
        player.hears_echo("after the move")
        first.process.kill()
        self.assertLessEqual(set(player["statuses"]), {"playing", "interrupted"})
        player.run("game.reconnect()")
        player.hears_echo("after reconnecting")
        self.assertEqual(player["game.carried(game.player, 'pickup')"], 1)

    def test_stays_in_its_room_when_the_server_is_replaced(self):
        old, player = self.serve_echo(), self.player
        player.join(old.url)
        self.take_the_pickup(old)
        self.serve_echo("--replace", "--admin", old.admin, "--bind", old.game, web=old.web)
        old.exit_status()
        player.hears_echo("from the new one")
        self.assertEqual(player["game.carried(game.player, 'pickup')"], 1)

    def each_plays_on_in_a_hidden_tab(self, transport):
        server, browser = self.serve_echo("--resume-window", "2"), self.browser
        # As after some minutes, when a hidden page's timers come once a minute.
        self.player.run("""
            const { setInterval } = window;
            window.setInterval = (action, ms) => setInterval(() => document.hidden || action(), ms);
            document.onvisibilitychange = () => (window.wasHidden ||= document.hidden);""")
        self.player.join_directly(server.url, transport=transport)
        seat, tab = self.seats(server)["Kit"], browser.current_window_handle
        browser.switch_to.new_window("tab")
        self.wait_for_ticks(server, 240)
        hidden = self.seats(server).get("Kit", {})
        browser.close()
        browser.switch_to.window(tab)
        self.assertTrue(self.player["wasHidden"])
        self.assertEqual(hidden.get("uid"), seat["uid"])
        self.assert_same_seat(server, seat)

    def each_gives_up_the_seat_when_the_tab_closes(self, transport):
        server, tab = self.serve_echo("--resume-window", "600"), self.browser.current_window_handle
        self.browser.switch_to.new_window("tab")
        self.open_page(self.browser).join_directly(server.url, transport=transport)
        self.browser.close()
        self.browser.switch_to.window(tab)
        wait_for(lambda: not self.seats(server))

    def each_wakes_from_a_sleep_that_outlasts_the_seat(self, transport):
        server = self.serve_echo("--resume-window", "1")
        relay = self.relay(server)
        self.player.join_directly(relay.url, transport=transport)
        self.player.run("""
            const now = performance.now.bind(performance);
            document.onresume = () => (performance.now = () => now() + 600_000);""")
        self.browser.execute_cdp_cmd("Page.setWebLifecycleState", {"state": "frozen"})
        relay.change_network()
        wait_for(lambda: not self.seats(server))
        self.browser.execute_cdp_cmd("Page.setWebLifecycleState", {"state": "active"})
        wait_for(lambda: self.seats(server))
        self.player.wait_until("game.status == 'playing' && game.me")

    def test_takes_a_new_ticket_only_when_the_seat_has_gone(self):
        key = self.make_keys()
        server, player = self.serve_echo("--key-file", key), self.player
        self.assertEqual(self.refusal(player.join_directly, server.url).code, "ticket_required")

        def issue():
            player.run("(window.tickets ??= []).push(args[0])",
                       server.request("POST", "/v1/tickets", {"account": "7", "name": "Kit"})[1]["ticket"])

        issue()
        player.run("""await join(args[0], { async ticket() {
                        while (!tickets.length) await new Promise((resolve) => setTimeout(resolve, 50));
                        return tickets.pop();
                      } })""", server.url)
        seat = self.seats(server)["Kit"]
        player.run("game.reconnect()")
        self.assert_same_seat(server, seat)

        server.process.kill()
        player.wait_until("game.status == 'interrupted'")
        server = self.serve_echo("--key-file", key, web=server.web)
        issue()
        player.hears_echo("with a new ticket")

    def test_says_why_it_ended_and_comes_back_when_asked(self):
        server, player = self.serve_echo(), self.player
        player.join_directly(server.url)
        server.request("DELETE", f"/v1/players/{self.seats(server)['Kit']['uid']}")
        self.assertEqual(player.wait_until("game.error && [game.error.code, game.error.temporary]"),
                         ["kicked", False])
        player.run("game.reconnect()")
        player.hears_echo("let back in")
        server.process.kill()
        server.exit_status()
        refusal = self.refusal(player.join_directly, server.url)
        self.assertEqual((refusal.code, refusal.temporary), ("unreachable", True))
