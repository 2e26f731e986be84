local tests = {}

---Alone in the lobby, on open ground.
local function arrive(match)
  match:start { options = { bots = false, lobby_time = 600 } }
  local ann = match:join("Ann")
  match.room:teleport(ann, vec(20, 4.7))
  match:run(0.3)
  return ann
end

local function hold(match, id, held, seconds)
  match:hold(id, held)
  match:run(seconds)
  return match.room:body(id)
end

function tests.a_second_press_of_jump_glides(match)
  local ann = arrive(match)
  hold(match, ann, { jump = true }, 0.4)
  hold(match, ann, {}, 0.05)
  local body = hold(match, ann, { jump = true }, 0.5)
  assert(match.room:field(ann, "gliding") and math.abs(body.velocity.y + 3.5) < 0.01)
  assert(hold(match, ann, {}, 0.1).velocity.y < -5)
end

function tests.a_pound_throws_back_whoever_is_near(match)
  local ann = arrive(match)
  local bob = match:join("Bob")
  match.room:teleport(bob, vec(21.5, 4.7))
  hold(match, ann, { jump = true }, 0.4)
  assert(hold(match, ann, { down = true }, 0.05).velocity.y == -30)
  match:run_until(function() return #match:events("pound") == 1 end, 0.3)
  assert(match.room:body(bob).velocity.x > 5 and match.room:body(ann).grounded)
end

function tests.the_hook_reels_a_player_up_to_the_roof(match)
  local ann = arrive(match)
  local body = hold(match, ann, { b = true }, 0.6)
  assert(match.room:field(ann, "rope") and match.room:field(ann, "rope_y") == 17)
  assert(body.position.y > 10)
  hold(match, ann, {}, 0.05)
  assert(not match.room:field(ann, "rope"))
end

function tests.a_bomb_flies_and_goes_off(match)
  local ann = arrive(match)
  hold(match, ann, { a = true }, 0.1)
  local bomb = match.room:things("bomb")[1]
  assert(bomb.owner == ann and bomb.velocity.x > 10)
  match:run(1.1)
  assert(#match:events("blast") == 1 and match.room:thing(bomb) == nil)
end

return tests
