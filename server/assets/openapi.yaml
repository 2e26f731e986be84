openapi: 3.0.3
info:
  title: Seamless admin API
  version: "1"
  description: |
    Served on the address given by `--admin`. Later releases may add routes and fields.

    If the server has an admin token, every `/v1` route needs it. If it has none, they are served
    only when it listens on loopback. Requests that a browser makes for another site are refused.
    A request has at most 8 KiB of headers and 16 KiB of body, and ten seconds. An upload may be larger.
servers:
  - url: http://127.0.0.1:7778
security:
  - token: []
  - {}

paths:
  /healthz:
    get:
      operationId: health
      summary: Whether every shard is ticking
      security: []
      responses:
        "200": { $ref: "#/components/responses/Text" }
        "503": { $ref: "#/components/responses/Text" }
  /readyz:
    get:
      operationId: readiness
      summary: Whether it is healthy, and neither draining nor full
      security: []
      responses:
        "200": { $ref: "#/components/responses/Text" }
        "503": { $ref: "#/components/responses/Text" }
  /metrics:
    get:
      operationId: metrics
      summary: Metrics for Prometheus
      security: []
      responses:
        "200": { $ref: "#/components/responses/Text" }

  /v1/stats:
    get:
      operationId: stats
      summary: The server's state and its counters since the start
      parameters:
        - name: Seamless-Watching
          in: header
          description: |
            With any value, a drain that finishes within the next three seconds leaves the server
            up for two more, so that a caller who asks every second sees `drained`.
          schema: { type: string }
      responses:
        "200":
          description: At most a tenth of a second old
          content: { application/json: { schema: { $ref: "#/components/schemas/Stats" } } }
        default: { $ref: "#/components/responses/Error" }

  /v1/rooms:
    get:
      operationId: listRooms
      summary: Every room, by name
      responses:
        "200":
          description: The rooms
          content:
            application/json:
              schema:
                type: object
                properties:
                  rooms: { type: array, items: { $ref: "#/components/schemas/Room" } }
        default: { $ref: "#/components/responses/Error" }
    post:
      operationId: createRoom
      summary: Open a room ahead of its players
      description: |
        It closes if nobody joins within `--empty-room-timeout`. A room of that name that exists
        already is returned as it is. Status 400 is for a wrong game, level or set-up, and 503 for a
        server that is full, overloaded or draining.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                name: { type: string, description: Up to 64 bytes. Made up if absent. }
                game: { type: string, description: The default if absent }
                level: { type: string, description: The first if absent }
                public: { type: boolean, default: false, description: Quick play may fill it }
                levels: { $ref: "#/components/schemas/Setup/properties/levels" }
                size: { $ref: "#/components/schemas/Setup/properties/size" }
                options: { $ref: "#/components/schemas/Values" }
                settings: { $ref: "#/components/schemas/Values" }
      responses:
        "201":
          description: The room
          content: { application/json: { schema: { $ref: "#/components/schemas/Room" } } }
        default: { $ref: "#/components/responses/Error" }

  /v1/rooms/{room}:
    parameters:
      - $ref: "#/components/parameters/Room"
    get:
      operationId: showRoom
      summary: A room with its players, their links, and where every body is
      responses:
        "200":
          description: The room
          content: { application/json: { schema: { $ref: "#/components/schemas/RoomDetail" } } }
        default: { $ref: "#/components/responses/Error" }
    delete:
      operationId: closeRoom
      summary: Close whichever room has this name now, telling its players
      responses:
        "200": { $ref: "#/components/responses/Done" }
        default: { $ref: "#/components/responses/Error" }

  /v1/rooms/{room}/level:
    parameters:
      - $ref: "#/components/parameters/Room"
    get:
      operationId: showRoomLevel
      summary: The shapes of the level that a room is on now
      responses:
        "200":
          description: The level
          content: { application/json: { schema: { $ref: "#/components/schemas/Level" } } }
        default: { $ref: "#/components/responses/Error" }

  /v1/rooms/{room}/players/{player}:
    parameters:
      - $ref: "#/components/parameters/Room"
      - { name: player, in: path, required: true, description: A seat's id, schema: { type: integer } }
    delete:
      operationId: kick
      summary: Kick whoever has this seat now
      description: A seat passes to the next player who joins. `/v1/players/{uid}` names one for certain.
      responses:
        "200": { $ref: "#/components/responses/Done" }
        default: { $ref: "#/components/responses/Error" }

  /v1/rooms-by-uid/{uid}:
    parameters:
      - $ref: "#/components/parameters/Uid"
    get:
      operationId: showRoomByUid
      summary: As `/v1/rooms/{room}`, for one room for certain
      description: This also reaches rooms called `.` and `..`, which most clients drop from a path.
      responses:
        "200":
          description: The room
          content: { application/json: { schema: { $ref: "#/components/schemas/RoomDetail" } } }
        default: { $ref: "#/components/responses/Error" }
    delete:
      operationId: closeRoomByUid
      summary: Close this room and no later one of its name, telling its players
      responses:
        "200": { $ref: "#/components/responses/Done" }
        default: { $ref: "#/components/responses/Error" }

  /v1/rooms-by-uid/{uid}/level:
    parameters:
      - $ref: "#/components/parameters/Uid"
    get:
      operationId: showRoomLevelByUid
      summary: The shapes of the level that this room is on now
      responses:
        "200":
          description: The level
          content: { application/json: { schema: { $ref: "#/components/schemas/Level" } } }
        default: { $ref: "#/components/responses/Error" }

  /v1/players:
    get:
      operationId: listPlayers
      summary: Everyone who holds a seat, and where
      responses:
        "200":
          description: The players
          content:
            application/json:
              schema:
                type: object
                properties:
                  players: { type: array, items: { $ref: "#/components/schemas/Player" } }
        default: { $ref: "#/components/responses/Error" }

  /v1/players/{uid}:
    parameters:
      - $ref: "#/components/parameters/Uid"
    delete:
      operationId: kickPlayer
      summary: Kick this player, or nobody if they have left
      description: This is no ban. To keep a player out, give it no more tickets.
      responses:
        "200": { $ref: "#/components/responses/Done" }
        default: { $ref: "#/components/responses/Error" }

  /v1/tickets:
    post:
      operationId: createTicket
      summary: Issue a ticket that lets one player in once
      description: An open server has no key, and answers 409.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [account]
              properties:
                account: { type: string, description: The backend's id for the player }
                name: { type: string, description: The client's choice if absent }
                room: { type: string, description: The client's choice if absent }
                level: { type: string, description: The client's choice if absent }
                server: { type: string, description: "HOST:PORT. This server's if absent." }
                spectator_only: { type: boolean, default: false }
                lifetime_seconds: { type: number, minimum: 1, maximum: 86400, default: 60 }
                game: { type: string, description: The client's choice if absent }
                data: { $ref: "#/components/schemas/Values" }
                public_only: { type: boolean, default: false, description: It admits to no private room }
                join_only: { type: boolean, default: false, description: It opens no room }
                public: { type: boolean, default: false, description: This and the rest are for a room that it opens }
                levels: { $ref: "#/components/schemas/Setup/properties/levels" }
                size: { $ref: "#/components/schemas/Setup/properties/size" }
                options: { $ref: "#/components/schemas/Values" }
                settings: { $ref: "#/components/schemas/Values" }
      responses:
        "201":
          description: What the client needs. The ticket is a secret.
          content:
            application/json:
              schema:
                type: object
                properties:
                  ticket: { type: string }
                  server: { type: string }
                  expires_unix_s: { type: integer }
        default: { $ref: "#/components/responses/Error" }

  /v1/play:
    post:
      operationId: play
      summary: Hold a seat as the web port's lobby does, for a player whom the caller vouches for
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                account: { type: string, description: A guest if absent }
                data: { $ref: "#/components/schemas/Values" }
                may_open: { type: boolean, default: true, description: "If false, 404 in place of a new room" }
                new_code: { type: string, description: For a new room. Made up if absent or taken. }
                name: { type: string }
                game: { type: string }
                level: { type: string }
                code: { type: string }
                room: { type: string, description: A listed room }
                party: { type: integer, default: 1 }
                rating: { type: number }
                spectate: { type: boolean, default: false }
                private: { type: boolean, default: false, description: A new room. Only that can have the rest. }
                levels: { $ref: "#/components/schemas/Setup/properties/levels" }
                size: { $ref: "#/components/schemas/Setup/properties/size" }
                options: { $ref: "#/components/schemas/Values" }
                settings: { $ref: "#/components/schemas/Values" }
      responses:
        "200":
          description: What the client needs. The ticket is a secret.
          content:
            application/json:
              schema:
                allOf: [{ $ref: "#/components/schemas/Connect" }]
                type: object
                properties:
                  ticket: { type: string }
                  code: { type: string }
                  room: { type: string }
                  game: { type: string }
                  level: { type: string }
                  private: { type: boolean }
                  held_s: { type: number }
        default: { $ref: "#/components/responses/Error" }
  /v1/connect:
    get:
      operationId: connect
      summary: How clients connect to this server, with absolute URLs
      responses:
        "200":
          description: The details
          content: { application/json: { schema: { $ref: "#/components/schemas/Connect" } } }
        default: { $ref: "#/components/responses/Error" }
  /v1/handover:
    post:
      operationId: handOver
      summary: Move one room, or all of them, to another server
      description: |
        It answers when it is done. If all were asked for, those that stay drain. The other server
        is reached at its `/v1/peers`, which is for servers alone.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [to]
              properties:
                to: { type: string, description: The other server's admin address }
                room: { type: string, description: All if absent }
                drain: { type: boolean, default: false, description: "Open no more rooms, and exit once empty" }
                replace: { type: boolean, default: false, description: What `serve --replace` sends }
      responses:
        "200": { $ref: "#/components/responses/Handover" }
        "502": { $ref: "#/components/responses/Handover" }
        default: { $ref: "#/components/responses/Error" }
  /v1/results:
    get:
      operationId: listResults
      summary: The last 100 match results, the newest first
      responses:
        "200":
          description: Each is as a line of `--results-file`
          content:
            application/json:
              schema:
                type: object
                properties:
                  results: { type: array, items: { $ref: "#/components/schemas/Result" } }
        default: { $ref: "#/components/responses/Error" }

  /v1/levels:
    get:
      operationId: listLevels
      summary: The levels that the default game's new rooms can have
      responses:
        "200": { $ref: "#/components/responses/Levels" }
        default: { $ref: "#/components/responses/Error" }

  /v1/levels/{id}:
    parameters:
      - name: id
        in: path
        required: true
        schema: { type: string, pattern: "^[A-Za-z0-9_-][A-Za-z0-9_.-]{0,63}$" }
    get:
      operationId: showLevel
      summary: The report on a player's level, without the search for a way to its goal
      parameters:
        - { name: svg, in: query, description: Adds a picture, schema: { type: boolean } }
      responses:
        "200": { $ref: "#/components/responses/LevelReport" }
        default: { $ref: "#/components/responses/Error" }
    put:
      operationId: putLevel
      summary: Adds or replaces a player's level, on a server with `--uploads`
      description: It answers once the level is on disk, or with 422 for a level that is refused.
      parameters:
        - { name: svg, in: query, description: Adds a picture, schema: { type: boolean } }
        - { name: listed, in: query, description: Lists it, schema: { type: boolean } }
        - { name: level, in: query, description: Picks one of several, schema: { type: string } }
      requestBody:
        description: One self-contained map, or a zip of a map and what it refers to. At most 4 MiB.
        required: true
        content:
          application/octet-stream:
            schema: { type: string, format: binary }
      responses:
        "200": { $ref: "#/components/responses/LevelReport" }
        default: { $ref: "#/components/responses/Error" }
    delete:
      operationId: deleteLevel
      summary: Removes a player's level. Rooms that have it go on
      responses:
        "200":
          description: It is gone
          content:
            application/json:
              schema: { type: object, properties: {} }
        default: { $ref: "#/components/responses/Error" }

  /v1/games:
    get:
      operationId: listGames
      summary: The games and modes that new rooms can have, the default first
      responses:
        "200":
          description: The games
          content:
            application/json:
              schema:
                type: object
                properties:
                  games: { type: array, items: { $ref: "#/components/schemas/Game" } }
        default: { $ref: "#/components/responses/Error" }

  /v1/reload:
    post:
      operationId: reload
      summary: Read the configuration, the games, the levels and the key file again, as SIGHUP does
      description: With status 422, what is named in `errors` kept its old version and the rest was loaded.
      responses:
        "200": { $ref: "#/components/responses/Levels" }
        "422": { $ref: "#/components/responses/Levels" }
        default: { $ref: "#/components/responses/Error" }

  /v1/drain:
    post:
      operationId: drain
      summary: Let the matches finish and then exit, as SIGTERM does
      responses:
        "202": { $ref: "#/components/responses/Done" }
        default: { $ref: "#/components/responses/Error" }

components:
  securitySchemes:
    token: { type: http, scheme: bearer }

  parameters:
    Room: { name: room, in: path, required: true, schema: { type: string } }
    Uid: { name: uid, in: path, required: true, schema: { $ref: "#/components/schemas/Uid" } }

  responses:
    Handover:
      description: What became of each room
      content:
        application/json:
          schema:
            type: object
            properties:
              moved: { type: array, items: { type: string } }
              stayed:
                type: array
                items: { type: object, properties: { room: { type: string }, reason: { type: string } } }
              error: { type: string, description: Why the link failed }
    Text:
      description: Plain text
      content: { text/plain: { schema: { type: string } } }
    Done:
      description: Done
      content: { application/json: { schema: { type: object } } }
    Error:
      description: What went wrong
      content:
        application/json:
          schema:
            type: object
            required: [error]
            properties:
              error: { type: string }
              code: { type: string, description: For a program to tell errors apart }
              reason: { type: string, description: "Why a room was refused, such as `draining`" }
    LevelReport:
      description: What `check --json` prints, with the id as the name
      content:
        application/json:
          schema:
            type: object
            properties:
              name: { type: string }
              width_m: { type: number }
              height_m: { type: number }
              layers:
                type: array
                items:
                  type: object
                  properties:
                    name: { type: string }
                    cells: { type: integer }
                    role: { type: string }
                    why: { type: string }
              counts: { type: object, additionalProperties: { type: integer } }
              objects: { type: integer }
              format_version: { type: integer }
              download_bytes: { type: integer }
              warnings: { type: array, items: { type: string } }
              levels: { type: array, items: { type: string }, description: All in its file }
              listed: { type: boolean }
              games: { type: array, items: { type: string }, description: Those that it suits }
              svg: { type: string }
    Levels:
      description: The levels, and after a reload what was wrong with them
      content:
        application/json:
          schema:
            type: object
            properties:
              levels: { type: array, items: { $ref: "#/components/schemas/Level" } }
              uploads:
                description: Players' levels, on a server that has any source of them
                type: object
                properties:
                  listed: { type: array, items: { type: string } }
                  cached: { type: integer }
                  cached_bytes: { type: integer }
              settings:
                description: The `--set` values that new rooms get
                type: object
                additionalProperties: { type: string }
              needs_restart:
                description: The keys of the configuration file whose new values are not in use
                type: array
                items: { type: string }
              errors: { type: array, items: { type: string } }
              warnings: { type: array, items: { type: string } }

  schemas:
    Uid:
      description: |
        Names one room, or one player's stay in a room, and never another, even after a restart.
        A player who resumes their seat keeps theirs.
      type: string
    Pair:
      description: x and y in metres, with y up
      type: array
      items: { type: number }
      minItems: 2
      maxItems: 2
    ByReason:
      description: Counts. A reason that has not occurred is left out.
      type: object
      additionalProperties: { type: integer }
    Buckets:
      description: |
        Pairs of an upper bound in milliseconds and the count of that bucket alone, with empty ones
        left out. Subtract two readings to get quantiles over the time between them.
      type: array
      items: { type: array, items: { type: number }, minItems: 2, maxItems: 2 }

    Stats:
      type: object
      properties:
        version: { type: string }
        mode: { type: string }
        state: { type: string, enum: [ready, full, draining, stalled] }
        uptime_seconds: { type: number }
        drain_timeout_seconds: { type: number, description: How long a drain may take }
        drain_seconds_left: { type: number, description: Only in a drain }
        drained: { type: boolean, description: "The drain has finished, and the server is about to stop" }
        cpu_seconds: { type: number, description: User and system }
        resident_bytes: { type: integer }
        rooms: { type: integer }
        players: { type: integer, description: Seats taken }
        players_by_transport:
          type: object
          description: By `udp`, `websocket` or `webtransport`. One with no player is absent.
          additionalProperties: { type: integer }
        players_away: { type: integer, description: Those of them who are silent for now }
        spectators: { type: integer }
        matches: { type: integer, description: Ended with a result }
        room_ticks: { type: integer, description: Summed over rooms }
        skipped_ticks: { type: integer, description: Summed over rooms }
        slowed_ticks: { type: integer, description: Sat out by rooms that took more than their share }
        slow_rooms_closed: { type: integer }
        room_failures:
          description: The last 16 rooms that the server had to end, the newest first
          type: array
          items:
            type: object
            properties:
              room: { type: string }
              level: { type: string }
              cause: { type: string, enum: [rules_failed, too_slow, internal_error] }
              detail: { type: string, description: "Such as what the rules threw. Players never see it." }
              seconds_ago: { type: number }
        load_errors:
          description: What the start or the last reload could not load
          type: array
          items: { type: string }
        snapshots: { type: integer, description: Sent to clients }
        shed_snapshots: { type: integer, description: Left out because their shard was late }
        tick_late_p99_ms: { type: number, description: Over every tick since the start }
        round_trip_p50_ms:
          type: number
          description: The median `round_trip_ms` of the players who are not away. Absent with none.
        packets_in: { type: integer }
        packets_out: { type: integer }
        bytes_in: { type: integer, description: UDP payload }
        bytes_out: { type: integer, description: UDP payload }
        handshakes: { type: integer }
        joins: { type: integer }
        path_changes: { type: integer }
        timely_inputs: { type: integer }
        late_inputs: { type: integer }
        ghost_contacts: { type: integer }
        drops: { $ref: "#/components/schemas/ByReason" }
        refusals: { $ref: "#/components/schemas/ByReason" }
        disconnects: { $ref: "#/components/schemas/ByReason" }
        shards:
          type: array
          items:
            type: object
            properties:
              load: { type: number, description: The share of the last second that it was busy }
              max_room_load: { type: number, description: The same for its dearest room alone }
              slow_rooms: { type: integer }
              rooms: { type: integer }
              players: { type: integer }
              room_ticks: { type: integer }
        tick_late_buckets: { $ref: "#/components/schemas/Buckets" }
        tick_duration_buckets: { $ref: "#/components/schemas/Buckets" }
        round_trip_buckets: { $ref: "#/components/schemas/Buckets" }

    Room:
      type: object
      properties:
        uid: { $ref: "#/components/schemas/Uid" }
        name: { type: string }
        game: { type: string }
        level: { type: string }
        shard: { type: integer }
        players: { type: integer }
        spectators: { type: integer }
        capacity: { type: integer }
        load: { type: number, description: The share of its shard's last second that it took }
        tick_ms: { type: number, description: The mean of its recent ticks }
        speed: { type: number, description: "The share of its ticks that it gets to run: 1 unless it is slow" }
        slow: { type: boolean, description: "It wants more than its share of the shard, and is held back" }
        code: { type: string, description: What players type into the lobby }
        public: { type: boolean }
        listed: { type: boolean, description: "Public, on its game's own levels, and not draining" }
        started: { type: boolean }
        locked: { type: boolean }
        held: { type: integer, description: Seats that the lobby keeps for players on their way }
        setup: { $ref: "#/components/schemas/Setup" }
    RoomDetail:
      allOf:
        - $ref: "#/components/schemas/Room"
        - type: object
          properties:
            tick: { type: integer }
            level_hash: { type: string }
            published: { type: object, additionalProperties: { type: string } }
            seats: { type: array, items: { $ref: "#/components/schemas/Seat" } }
            bodies: { type: array, items: { $ref: "#/components/schemas/Body" } }
            platform_offsets:
              description: How far each of the level's platforms is from its shapes
              type: array
              items: { $ref: "#/components/schemas/Pair" }
            platform_angles:
              description: How far each has turned about its pivot, in radians, counter-clockwise
              type: array
              items: { type: number }
            hazard_offsets: { type: array, items: { $ref: "#/components/schemas/Pair" } }
            hazard_angles: { type: array, items: { type: number } }
            inactive_devices:
              description: |
                Indices into the level's `devices`: taken pickups, open gates, switches that are off
                and so on. A pickup that every player has their own of counts as there.
              type: array
              items: { type: integer }
            joints:
              type: array
              items:
                type: object
                properties:
                  role: { type: string, enum: [hinge, tether] }
                  ends: { type: array, items: { $ref: "#/components/schemas/Pair" } }
    Player:
      type: object
      properties:
        uid: { $ref: "#/components/schemas/Uid" }
        name: { type: string }
        account: { type: string, description: From the ticket. Empty on an open server. }
        room: { type: string }
        room_uid: { $ref: "#/components/schemas/Uid" }
    Seat:
      type: object
      properties:
        id: { type: integer, description: It passes to the next player who joins }
        uid: { $ref: "#/components/schemas/Uid" }
        name: { type: string }
        account: { type: string, description: From the ticket. Empty on an open server. }
        address: { type: string }
        transport: { type: string, enum: [udp, websocket, webtransport] }
        away: { type: boolean }
        round_trip_ms: { type: number }
        loss: { type: number, description: The share of recent snapshots that it never got }
        snapshots_per_s: { type: number }
        late_inputs: { type: integer }
    Body:
      type: object
      properties:
        id: { type: integer, description: A player's is that of its seat }
        generation: { type: integer, description: How many bodies have had that id before }
        kind:
          description: A crate is any free box. A thing is whatever is none of the others.
          type: string
          enum: [player, crate, sensor, thing]
        class: { type: string }
        shape: { type: string, enum: [box, circle, polygon] }
        outline:
          description: A polygon's corners round its position, before it is turned
          type: array
          items: { $ref: "#/components/schemas/Pair" }
        position: { $ref: "#/components/schemas/Pair" }
        size: { $ref: "#/components/schemas/Pair" }
        angle: { type: number }
        warps: { type: integer, description: Changes at each teleport or respawn }

    Game:
      type: object
      properties:
        name: { type: string }
        language: { type: string, enum: [lua, c++] }
        room_size: { type: integer }
        options: { type: object, additionalProperties: {} }
        levels: { type: array, items: { $ref: "#/components/schemas/Level" } }
    Level:
      description: Lists of levels have only `name`, `hash` and `size`.
      type: object
      properties:
        name: { type: string }
        hash: { type: string }
        size: { $ref: "#/components/schemas/Pair" }
        shapes: { $ref: "#/components/schemas/Shapes" }
        platforms: { type: array, items: { $ref: "#/components/schemas/Shapes" } }
        platform_pivots: { type: array, items: { $ref: "#/components/schemas/Pair" } }
        hazards:
          description: Those that move or spin, as platforms do
          type: array
          items: { $ref: "#/components/schemas/Shapes" }
        hazard_pivots: { type: array, items: { $ref: "#/components/schemas/Pair" } }
        devices: { type: array, items: { $ref: "#/components/schemas/Shapes" } }
    Shapes:
      type: array
      items:
        type: object
        properties:
          role: { type: string }
          points: { type: array, items: { $ref: "#/components/schemas/Pair" } }

    Values:
      type: object
      description: By name, each a text, a number or a flag
      additionalProperties: {}
    Setup:
      type: object
      description: What a room has of its own
      properties:
        levels: { type: array, items: { type: string }, description: In the order of play }
        size: { type: integer, maximum: 64 }
        options: { $ref: "#/components/schemas/Values" }
        settings: { $ref: "#/components/schemas/Values" }
    Connect:
      type: object
      description: As the web port's `/v1/connect`. With no web port, its three are null.
      properties:
        version: { type: integer, enum: [1] }
        server: { type: string, description: "The UDP port, as HOST:PORT" }
        connect: { description: The URL of the web port's `/v1/connect` }
        websocket: { description: A URL }
        webtransport: { description: Its `url` and `certificate_hashes` }
        needs_ticket: { type: boolean }
        guests: { type: boolean }
        games: { type: array, items: { type: object } }
    Result:
      type: object
      properties:
        id: { type: string, description: The same if a result is sent twice }
        public: { type: boolean }
        setup: { $ref: "#/components/schemas/Setup" }
        version: { type: integer, enum: [1] }
        ended_at: { type: string, format: date-time }
        room: { type: string }
        mode: { type: string }
        level: { type: string }
        summary: { type: string }
        standings:
          type: array
          items:
            type: object
            properties:
              place: { type: integer }
              name: { type: string }
              account: { type: string }
              score: { type: number }
              note: { type: string }
              bot: { type: boolean, description: Present only for a bot that the rules added }
