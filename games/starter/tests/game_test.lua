-- Run these with: seamless-server test DIR
local tests = {}

function tests.enough_coins_win(match)
  match:start { options = { coins_to_win = 2 } }
  local ann = match:join("Ann")
  match:hold(ann, { right = true })
  match:run_until(function() return match:result() end, 5)
  assert(match:result().summary == "Ann wins")
end

function tests.a_flip_works_once_in_the_air(match)
  local ann = match:join("Ann")
  for _, held in ipairs { {}, { jump = true }, { a = true }, {}, { a = true } } do
    match:hold(ann, held)
    match:run(0.2)
  end
  assert(#match:events("flip") == 1)
end

return tests
