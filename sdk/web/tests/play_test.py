"""What a game sees and does through the package."""
import base64
import json
import random

from selenium.webdriver.common.by import By

from harness import SOURCE, wait_for
from player import Player, PlayerTest, over_each_transport
from workshop import HEIGHT, WIDTH, write_workshop

# Counts the bytes that come from the server until the first picture.
JOIN_AND_COUNT = """
    const [url, cache] = args;
    let bytes = 0;
    const counting = { name: "counting", async open(call) {
      const socket = new WebSocket((await call.server()).webSocket);
      socket.binaryType = "arraybuffer";
      socket.onmessage = ({ data }) => { bytes += data.byteLength; call.receive(new Uint8Array(data)); };
      call.signal.onabort = () => socket.close();
      await new Promise((resolve) => (socket.onopen = resolve));
      return { send: (datagram) => socket.send(datagram) };
    } };
    await join(url, { lobby: false, transport: counting, cache });
    return bytes;"""
READ_CACHE = """
    const resultOf = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await resultOf(indexedDB.open("seamless"));
    const levels = database.transaction("levels", "readwrite").objectStore("levels");
    const all = await resultOf(levels.getAll());
    database.close();
    for (const level of args[0] ? all : []) await resultOf(levels.put({ ...level, bytes: level.bytes.fill(7, 99) }));
    return all.length;"""


@over_each_transport
class Play(PlayerTest):
    def each_plays_beside_native_bots(self, transport):
        server, player = self.serve_echo(), self.player
        self.add_bots(server, 3, "--room", "arena")
        player.join_directly(server.url, transport=transport)
        player.wait_until("game.players.length == 4 && game.bodies.filter((it) => it.isPlayer).length == 4")
        self.assertEqual(player["game.transport"], transport)
        self.assertCountEqual([seat["transport"] for seat in self.seats(server).values()],
                              [transport, "udp", "udp", "udp"])

        bot = player["game.players.find((it) => it.id != game.player).id"]
        start = player[f"game.body({bot}).x"]
        player.wait_until(f"Math.abs(game.body({bot}).x - {start}) > 1")
        player.hold(right=True)
        player.wait_until("game.me.x > 10")
        player.hears_echo("é" * 8000)

        player.run("game.close()")
        wait_for(lambda: "Kit" not in self.seats(server))

    def test_reads_the_level_and_its_devices(self):
        player = self.player
        player.join_directly(self.serve_echo().url)
        self.assertEqual(player["[game.level.name, game.level.width, game.level.height]"],
                         ["workshop", WIDTH, HEIGHT])
        self.assertEqual(player["game.level.joints.map((it) => it.role)"], ["hinge", "tether"])
        player.run("""window.device = (role) => game.level.devices.find((it) => it.role == role);
                      window.wheel = game.level.shapes.find((it) => it.spin != 0)""")
        self.assertTrue(player["device('switch').targets[0] === device('gate')"])
        self.assertTrue(player["device('switch').object.properties.target === device('gate').object"])
        self.assertEqual(player["[device('gate').x, device('gate').height, device('gate').active]"],
                         [12.5, 6, True])
        player.wait_until(f"wheel.points[0].x != {player['wheel.points[0].x']}")

        player.hold(right=True)
        player.wait_until("game.me.x > 14")
        self.assertEqual(player["[device('gate').active, device('pickup').active]"], [False, False])
        self.assertEqual(player["game.carried(game.player, device('pickup').kind)"], 1)
        player.wait_until("notices.some((it) => it.event == 'pickup' && it.subject == device('pickup').index)")

    def test_reads_what_the_rules_say(self):
        player = self.player
        player.join_directly(self.serve_echo().url, name="Zoë")
        player.wait_until("game.field(game.player, 'pet') && game.body(game.field(game.player, 'pet').id)")
        self.assertEqual(player["[game.mode, game.room, game.published('greeting'), game.published('no')]"],
                         ["echo", "arena", "hello", None])
        self.assertEqual(player["game.field(game.player, 'motto')"], "I am Zoë")
        self.assertTrue(player["game.field(game.player, 'secret') === undefined"])
        self.assertEqual(player.run("""const pet = game.body(game.field(game.player, "pet").id);
                                       return [pet.class.name, pet.shape, pet.x, pet.owner == game.player]"""),
                         ["pet", "circle", 3, True])

        player.run("game.send(Uint8Array.of(0, 255, 1))")
        player.wait_until("notices.some((it) => it.bytes?.join() == '0,255,1')")
        player.run("game.send('finish')")
        result = player.wait_until("notices.find((it) => it.kind == 'result')")
        self.assertEqual(result["standings"], [
            {"id": 0, "name": "Zoë", "isBot": False, "place": 1, "score": 7.5, "note": "asked"}])

    def test_predicts_an_ability_in_lua_with_no_word_from_the_server(self):
        player = self.player
        player.run("""
            const send = WebSocket.prototype.send;
            WebSocket.prototype.send = function (data) { if (!window.isCut) send.call(this, data); };""")
        player.join_directly(self.serve_echo().url, transport="websocket", addedRoundTripMs=500)
        player.wait_until("game.me?.grounded")
        player.run("window.isCut = held.a = true")
        player.wait_until("notices.some((it) => it.kind == 'event' && it.label == 'flip')")
        player.hold()
        player.wait_until("notices.some((it) => it.kind == 'takenBack' && it.label == 'flip')")

    def test_gives_tiles_whose_images_the_server_offers(self):
        levels = SOURCE / "levels"
        server = self.serve_web("--levels", levels / "meadow.tmx", "--art", levels)
        self.player.join_directly(server.url)
        self.assertTrue(self.player.run("""
            const tiles = game.level.tileLayers.flatMap((layer) => layer.tiles);
            const image = await createImageBitmap(await (await fetch(tiles[0].tileset.url)).blob());
            return tiles.length > 100 && tiles.every((tile) =>
              tile.sourceX + tile.sourceWidth <= image.width && tile.sourceY + tile.sourceHeight <= image.height);"""))

    def test_keeps_a_level_for_the_next_visit_and_mends_a_damaged_one(self):
        level = write_workshop(self.folder)
        document, chance = json.loads(level.read_text()), random.Random(1)
        document["layers"][0]["objects"] += [
            {"point": True, "x": 1, "y": 1, "name": chance.randbytes(30).hex()} for _ in range(2000)]
        level.write_text(json.dumps(document))
        url, download = self.serve_web("--levels", level).url, 2000 * 30

        def visit(cache=True):
            return self.open_page(self.browser).run(JOIN_AND_COUNT, url, cache)

        self.player.run("await new Promise((done) => (indexedDB.deleteDatabase('seamless').onsuccess = done))")
        self.assertGreater(visit(), download)
        self.assertEqual(self.player["game.transport"], "counting")
        wait_for(lambda: self.player.run(READ_CACHE, False))
        self.assertGreater(visit(cache=False), download)
        # A page does not wait long for a storage that is slow.
        wait_for(lambda: visit() < download / 2)
        self.player.run(READ_CACHE, True)
        self.assertGreater(visit(), download)
        self.assertGreater(self.player["game.level.objects.length"], 2000)

    def test_plays_in_another_site_s_iframe(self):
        server = self.serve_echo()
        (self.files / "portal.html").write_text(
            f'<iframe sandbox="allow-scripts allow-same-origin" src="{self.site.url}"></iframe>')
        self.browser.get(self.site.url.replace("127.0.0.1", "localhost") + "portal.html")
        self.browser.switch_to.frame(self.browser.find_element(By.TAG_NAME, "iframe"))
        player = Player(self.browser)
        self.assertFalse(player["crossOriginIsolated"])
        # As in a browser that denies storage to other sites' frames.
        player.run("Object.defineProperty(window, 'indexedDB', { get() { throw new DOMException(); } })")
        player.join_directly(server.url)
        player.wait_until("game.transport == 'webtransport'")
        player.hears_echo("from a frame")

    def test_plays_a_replay(self):
        player, folder = self.player, self.folder / "replays"
        server = self.serve_echo("--record", folder)
        player.join_directly(server.url)
        player.hold(right=True)
        player.wait_until("game.me?.x > 10")
        player.run("game.send('finish')")
        player.wait_until("notices.some((it) => it.kind == 'result')")
        server.process.terminate()
        server.exit_status()
        recorded = max(folder.glob("*.replay"), key=lambda file: file.stat().st_size).read_bytes()
        player.run("window.replay = await seamless.openReplay(Uint8Array.fromBase64(args[0]))",
                   base64.b64encode(recorded).decode())
        self.assertEqual(player["[replay.level.name, replay.position, replay.ending]"], ["workshop", 0, "complete"])
        player.run("replay.seek(replay.length)")
        self.assertGreater(player["replay.body(0).x"], 9)
        player.run("replay.seek(0); replay.paused = false; replay.speed = 64")
        player.wait_until("(replay.update(), replay.paused && replay.position == replay.length)")
        self.assertEqual(self.refusal(player.run, "await seamless.openReplay(new Uint8Array(99))").code,
                         "bad_replay")

    def test_names_what_is_wrong_with_an_option_or_a_server(self):
        server = self.serve_echo()
        for url, options, code, words in [
            (server.web, {}, "bad_argument", "must be a URL"),
            (server.url, {"nmae": "Kit"}, "bad_option", "no option nmae"),
            (server.url, {"name": "x" * 99}, "bad_option", "at most"),
            (server.url, {"transport": "udp"}, "bad_option", "transport"),
            (server.url, {"ticket": "torn"}, "bad_option", "ticket"),
            (server.url, {"code": "K7MX4T"}, "bad_option", "for the lobby"),
            (server.url, {"wasmUrl": "index.html"}, "bad_option", "not seamless.wasm"),
            (server.url, {"game": "chess"}, "unknown_game", "game"),
            (self.site.url, {}, "protocol_error", "not the web port"),
        ]:
            with self.subTest(json.dumps(options) + code):
                refusal = self.refusal(self.player.join_directly, url, **options)
                self.assertEqual(refusal.code, code, refusal)
                self.assertIn(words, refusal.message)

    def test_plays_only_from_an_origin_that_the_server_allows(self):
        portal = self.site.url.replace("127.0.0.1", "portal.test")
        self.browser.get(portal)
        strict = self.serve_echo("--web-origin", "https://games.example")
        self.assertEqual(self.refusal(self.player.join_directly, strict.url).code, "forbidden")
        self.player.join_directly(self.serve_echo("--web-origin", portal.rstrip("/")).url)
        self.player.hears_echo("from the portal")

    def test_refuses_a_wrong_argument_and_a_call_after_closing(self):
        player = self.player
        player.join_directly(self.serve_echo().url)
        for call in ("update('left')", "update(-1)", "body(1.5)", "field(0, 7)", "watch(-1)",
                     "send({})", "send('x'.repeat(20000))", "published(null)", "reconnect(7)"):
            with self.subTest(call):
                self.assertEqual(self.refusal(player.run, f"game.{call}").code, "bad_argument")
        player.run("game.update({ stickX: NaN, aim: Infinity })")
        player.hears_echo("unharmed")
        player.run("game.close(); game.close()")
        for call in ("update()", "body(0)", "nextNotice()", "send('')", "reconnect()"):
            with self.subTest(call):
                self.assertEqual(self.refusal(player.run, f"game.{call}").code, "closed")
