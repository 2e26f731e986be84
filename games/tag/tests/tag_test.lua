local tests = {}

function tests.a_touch_passes_it_on(match)
  local ann, bob = match:join("Ann"), match:join("Bob")
  assert(match:published("it") == tostring(ann))
  match.room:teleport(bob, match.room:body(ann).position + vec(4, 0))
  match:run(1.5)
  match:hold(ann, { right = true })
  match:run_until(function() return match:published("it") == tostring(bob) end, 2)
  assert(match.room:player_settings(bob).run_speed > match.room:player_settings(ann).run_speed)
end

function tests.the_longest_free_wins(match)
  match:start { options = { time = 3 } }
  local ann, bob = match:join("Ann"), match:join("Bob")
  match:run(2)
  match.room:teleport(bob, match.room:body(ann).position + vec(0.3, 0))
  match:run(2)
  local first, second = table.unpack(match:result().standings)
  assert(first.player.name == "Bob" and math.abs(first.score - 2) < 0.1)
  assert(second.player.name == "Ann" and math.abs(second.score - 1) < 0.1)
end

function tests.it_passes_on_when_its_holder_leaves(match)
  local ann, bob = match:join("Ann"), match:join("Bob")
  match:leave(ann)
  assert(match:published("it") == tostring(bob))
  match:leave(bob)
  assert(match:published("it") == nil)
end

return tests
