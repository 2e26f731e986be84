local tests = {}

local function wait_for(match, key, value)
  match:run_until(function() return match:published(key) == value end, 120)
end

function tests.bots_fill_the_seats_and_give_way_to_people(match)
  match:start { seats = 4 }
  match:join("Ann")
  match:run(0.5)
  assert(#match.room:players() == 4 and match.room:player(1).is_bot)
  local bob = match:join("Bob")
  assert(#match.room:players() == 4 and match.room:player(bob).name == "Bob")
end

function tests.a_person_who_wins_every_round_wins_the_party(match)
  match:start { options = { lobby_time = 0 } }
  local room, ann = match.room, match:join("Ann")
  for _, round in ipairs { { "orchard", 32 }, { "clockworks", 24 }, { "vault", 16 }, { "summit", 8 } } do
    wait_for(match, "hud.shout", "Go!")
    assert(room:level().name == round[1] and #room:things("player") == round[2])
    for _, zone in ipairs(room:level().zones) do
      if zone.role == "goal" then room:teleport(ann, zone.position) end
    end
    room:set_carried(ann, "coin", 1000)
    match:run(1)
  end
  match:run_until(function() return match:result() end, 120)
  local standings = match:result().standings
  assert(room:level().name == "podium" and standings[1].player.name == "Ann")
  assert(#standings == 32 and standings[32].note == "out in round 1")
end

function tests.it_ends_early_once_no_person_is_in(match)
  match:start { options = { lobby_time = 0 }, seats = 8 }
  local ann = match:join("Ann")
  wait_for(match, "hud.shout", "Go!")
  match.room:set_frozen(ann, true)
  wait_for(match, "hud.note." .. ann, "You are knocked out")
  match:run(5)
  assert(match.room:level().name == "podium")
end

function tests.it_outlasts_people_who_leave(match)
  match:start { options = { lobby_time = 0, bots = false, first_round = 3 } }
  local ann, bob = match:join("Ann"), match:join("Bob")
  wait_for(match, "hud.shout", "2")
  match:leave(ann)
  match:leave(bob)
  match:run(60)
  assert(match:result().summary == "Everyone has left")
end

-- Bots know no route, so this shows that no level needs one.
for round, level in pairs { "orchard", "clockworks", nil, "summit" } do
  tests["bots_can_finish_" .. level] = function(match)
    match:start { options = { lobby_time = 0, first_round = round }, seats = 8 }
    match:join("Ann")
    match:run_until(function() return #match:events("finish") >= 3 end, 60)
    assert(match.room:level().name == level)
  end
end

function tests.a_crawler_keeps_to_its_beat(match)
  match:start { options = { lobby_time = 0, bots = false } }
  match:join("Ann")
  wait_for(match, "hud.shout", "Go!")
  local crawler = match.room:things("crawler")[2]
  local least, most = math.huge, 0
  for _ = 1, 100 do
    match:run(0.1)
    local x = match.room:thing(crawler).position.x
    least, most = math.min(least, x), math.max(most, x)
  end
  assert(most - least > 5 and most - least < 8.5)
end

return tests
