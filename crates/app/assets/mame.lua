-- Runs inside MAME for `halation mame`. Each message is a line on standard output, after MARK:
--
--   tube RATE LEFT BOTTOM WIDTH HEIGHT   the refresh rate, and the generator's visible area
--   page NUMBER HEX                      256 bytes of vector memory that have changed
--   go                                   the machine has started its generator
--   refresh                              asks for a line of keys; the end of the input means quit

-- MAME runs this script again after each reset of the machine.
if _G.halation_tap then return end

local MARK = '@halation '
local MEMORY_BYTES = 0x2000
local PAGE_BYTES = 0x100
-- A machine ignores a coin switch that closes for less time than a coin takes to pass.
local COIN_REFRESHES = 5
-- How far MAME's own keys move these controls in one refresh.
local DIAL_STEP = 1.2
local LEVER_STEP = 10

---@class Board
---@field memory integer the address of vector memory
---@field go { space: string, access: string, address: integer } the access that starts the generator
---@field bottom integer the lowest visible y, in the generator's units
---@field buttons table<string, string> for each of MAME's inputs, the key that presses it

local ATARI_GO = { space = 'program', access = 'write', address = 0x3000 }
-- The lowest visible x is the same on every board.
local LEFT = -10

---@type Board
local ASTEROIDS = {
  memory = 0x4000, go = ATARI_GO, bottom = 117,
  buttons = { P1_BUTTON1 = 'left', P1_BUTTON2 = 'right', P1_BUTTON3 = 'fire', P1_BUTTON4 = 'up', P1_BUTTON5 = 'dash' },
}

---@type table<string, Board> by the name of the parent set
local BOARDS = {
  asteroid = ASTEROIDS,
  astdelux = ASTEROIDS,
  llander = {
    memory = 0x4000, go = ATARI_GO, bottom = -19,
    buttons = { P1_BUTTON1 = 'left', P1_BUTTON2 = 'right', P1_BUTTON3 = 'dash' },
  },
  omegrace = {
    memory = 0x8000, go = { space = 'io', access = 'read', address = 0x08 }, bottom = -11,
    buttons = { P1_BUTTON1 = 'fire', P1_BUTTON2 = 'up' },
  },
}

local machine = manager.machine
local board = BOARDS[machine.system.name] or BOARDS[machine.system.parent]
if not board then
  io.stderr:write('Halation does not know where this machine keeps its vectors\n')
  return machine:exit()
end
local spaces = machine.devices[':maincpu'].spaces

---@param message string
local function send(message)
  io.stdout:write(MARK .. message .. '\n')
  io.stdout:flush()
end

local HEX = {}
for byte = 0, 255 do HEX[string.char(byte)] = string.format('%02x', byte) end

---@type table<integer, string>
local sent_pages = {}

-- Memory is read at this instant, because the program rewrites it before the next refresh.
local function on_go()
  local memory = spaces.program:read_range(board.memory, board.memory + MEMORY_BYTES - 1, 8)
  for number = 0, MEMORY_BYTES // PAGE_BYTES - 1 do
    local page = memory:sub(number * PAGE_BYTES + 1, (number + 1) * PAGE_BYTES)
    if page ~= sent_pages[number] then
      sent_pages[number] = page
      send('page ' .. number .. ' ' .. page:gsub('.', HEX))
    end
  end
  send('go')
end

-- MAME's inputs, by tokens such as P1_BUTTON1.
local inputs = {}
for _, port in pairs(machine.ioport.ports) do
  for _, field in pairs(port.fields) do
    inputs[machine.ioport:input_type_to_token(field.type, field.player)] = field
  end
end

---@param token string
---@param is_down boolean?
local function press(token, is_down)
  if inputs[token] then inputs[token]:set_value(is_down and 1 or 0) end
end

local coin_refreshes = 0
local dial = 0
local lever = 0

---@param keys table<string, boolean>
local function apply(keys)
  for token, key in pairs(board.buttons) do press(token, keys[key]) end
  -- A pad has no button for `start`, so fire starts a game too.
  press('START1', keys.start or keys.fire)
  press('START2', keys.down)
  coin_refreshes = keys.special and COIN_REFRESHES or math.max(coin_refreshes - 1, 0)
  press('COIN1', coin_refreshes > 0)

  if inputs.P1_DIAL then
    if keys.left then dial = dial - DIAL_STEP end
    if keys.right then dial = dial + DIAL_STEP end
    inputs.P1_DIAL:set_value(math.floor(dial) % (inputs.P1_DIAL.maxvalue + 1))
  end
  if inputs.P1_PEDAL then
    lever = lever + (keys.up and LEVER_STEP or -LEVER_STEP)
    lever = math.max(0, math.min(lever, inputs.P1_PEDAL.maxvalue))
    inputs.P1_PEDAL:set_value(lever)
  end
  machine.sound.ui_mute = keys.mute == true
end

-- This runs after MAME's wait for real time and before it reads its inputs, which gives the least lag.
local function on_refresh()
  send('refresh')
  local line = io.stdin:read()
  if not line then return machine:exit() end
  local keys = {}
  for word in line:gmatch('%S+') do keys[word] = true end
  apply(keys)
end

local go = board.go
local space = spaces[go.space]
-- The tap is removed if nothing refers to it.
_G.halation_tap = space['install_' .. go.access .. '_tap'](space, go.address, go.address, 'halation', on_go)
emu.register_periodic(on_refresh)

local screen = machine.screens[':screen']
send(table.concat({ 'tube', screen.refresh, LEFT, board.bottom, screen.width, screen.height }, ' '))
