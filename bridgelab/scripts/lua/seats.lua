-- The hands of the current deal, and the double-dummy questions about it.

local ask = require("host").ask
local current = require("current")
local sets = require("sets")
local Set, byte, setmetatable = sets.metatable, string.byte, setmetatable

local DEAL_BYTES = 32
local OFFSETS = { N = 0, E = 8, S = 16, W = 24 }

local seats = {}

-- The __index of the globals. Most filters refuse most deals after looking at one hand, so a hand
-- is built only when it is first used.
function seats.deal_hand(globals, name)
  local offset, hands = OFFSETS[name], current.hands
  if not (offset and hands) then return nil end
  offset = offset + DEAL_BYTES * current.try
  local c, high_c, d, high_d, h, high_h, s, high_s = byte(hands, offset + 1, offset + 8)
  local hand = { c + 256 * high_c, d + 256 * high_d, h + 256 * high_h, s + 256 * high_s }
  globals[name] = setmetatable(hand, Set)
  return hand
end

local function seat_of(declarer)
  if not sets.is_set(declarer) then return tostring(declarer) end
  for name in pairs(OFFSETS) do
    if seats.deal_hand({}, name) == declarer then return name end
  end
  error("the declarer " .. declarer .. " is not a hand of this deal: give N, E, S or W", 0)
end

local function line_of(play, ...)
  if select("#", ...) > 0 then error('give the whole play as one text, such as "DA x Q"', 0) end
  if sets.is_set(play) and #play > 1 then
    error("the play " .. play .. ' has no order: give one card, or text such as "DA x Q"', 0)
  end
  return play == nil and "" or tostring(play)
end

local function question(declarer, strain, ...)
  if not current.hands then error("there is no deal yet: solve in filter() or stats()", 0) end
  if type(strain) ~= "string" then error('the strain is text in quotes, such as "H" or "NT"', 0) end
  return current.try, seat_of(declarer), strain, line_of(...)
end

-- Such as E:S():get(-4) with three spades: a lead that cannot be made, not the lack of one.
local function is_no_card(play)
  return play ~= nil and sets.is_set(play) and #play == 0
end

function seats.tricks(declarer, strain, ...)
  if is_no_card(...) then return nil end
  return ask("tricks", question(declarer, strain, ...))
end

function seats.cantake(target, declarer, strain, ...)
  if is_no_card(...) then return nil end
  return ask("can_take", tonumber(target) or tostring(target), question(declarer, strain, ...))
end

return seats
