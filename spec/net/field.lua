-- A flat field, served to players on a simulated network.
local data = require "gait.base.data"
local spec = require "gait.spec"

local field = {}

field.BAD = { lag = 150, loss = 5, jitter = 10, duplication = 2, reordering = 2 }

function field.build(world) world:box { center = { 0, -0.5, 0 }, size = { 400, 1, 400 } } end

--- What makes a player: a humanoid with a camera, unless the description says otherwise.
function field.player(description)
  return function(world)
    local usual = { "humanoid", position = { 0, 0.01, 0 }, input_map = "default" }
    local hero = world:character(data.merge(usual, description or {}))
    world:camera { character = hero, view = "adventure" }
    return hero
  end
end

--- A network, with later options in place of earlier ones.
function field.network(...)
  return spec.network(data.merge({ build = field.build, spawn = field.player() }, ...))
end

--- Its first client, and that client's player.
function field.joined(...)
  local network = field.network(...)
  local client = network:join()
  return network, client, client.world.player
end

--- Gives the player a new random input now and then, and turns its mouse all the time.
function field.play_at_random(client, seed, buttons)
  local state = seed
  local function random()
    state = (state * 1103515245 + 12345) % (1 << 31)
    return (state >> 8) / (1 << 23)
  end
  function client.before_step()
    local hero = client.world.player
    if not hero then return end
    client.world:feed("mouse:x", 20 * random() - 10)
    if random() > 0.1 then return end
    hero:set_input { horizontal = 2 * random() - 1, forward = 2 * random() - 1 }
    for _, button in ipairs(buttons or { "jump", "sprint", "crouch" }) do
      hero:set_input(button, random() < 0.3)
    end
  end
end

--- Lets go of everything until both ends are at rest.
function field.rest(network, client, ticks)
  client.before_step = nil
  client.world.player:clear_input()
  network:step(ticks or 150)
end

--- The furthest that something is drawn from one step to the next, and the most that this changes.
function field.watch(client, object)
  local seen, last, moved = { move = 0, jolt = 0 }, client:drawn(object), nil
  local earlier = client.after_step
  function client.after_step()
    local now = client:drawn(object)
    seen.move = math.max(seen.move, (now - last):length())
    seen.jolt = math.max(seen.jolt, moved and (now - last - moved):length() or 0)
    last, moved = now, now - last
    if earlier then earlier() end
  end
  return seen
end

return field
