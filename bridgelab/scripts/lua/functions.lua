-- The table C: the functions on sets of cards, which are also their methods.
--
-- Those that a filter calls for every deal do not check their arguments. They fail on bad ones,
-- and errors.lua then shows the right call, from `usage`.

local ask = require("host").ask
local python = require("python")
local records = require("records")
local sets = require("sets")
local usage = require("errors").usage
local LENGTH, HCP = python.length, python.hcp
local checked, is_set, new, type = sets.checked, sets.is_set, sets.new, type

local CLUBS, DIAMONDS, HEARTS, SPADES = 1, 2, 3, 4
local MOST_REMEMBERED, MOST_POINT_TABLES = 10000, 100

local C = sets.methods

local function define(names, arguments, body)
  for name in string.gmatch(names, "%S+") do
    C[name] = body
    usage[body] = usage[body] or name .. "(" .. arguments .. ")"
  end
end

-- A table that fills itself, and starts again once it holds too much.
local function remembered(compute)
  local size = 0
  return setmetatable({}, {
    __index = function(known, key)
      if size == MOST_REMEMBERED then
        for old in pairs(known) do known[old] = nil end
        size = 0
      end
      local value = compute(key)
      known[key], size = value, size + 1
      return value
    end,
  })
end

local function for_each(body, ...)
  local results = {}
  for place = 1, select("#", ...) do
    for _, result in ipairs({ body((select(place, ...))) }) do results[#results + 1] = result end
  end
  return table.unpack(results)
end

-- Making sets

local parsed = remembered(function(text) return new(ask("cards", text)) end)

local function parse(text, ...)
  if ... then return for_each(parse, text, ...) end
  if type(text) ~= "string" then error('C.new takes text, as in C.new("AK87.975..QT9")', 0) end
  return parsed[text]
end
C.new = parse

local function complement(set, ...)
  if ... then return for_each(complement, set, ...) end
  return -checked(set)
end
C.complement = complement

local function folding(combine)
  return function(set, ...)
    set = checked(set)
    for place = 1, select("#", ...) do set = combine(set, (select(place, ...))) end
    return set
  end
end
C.union = folding(sets.metatable.__add)
C.product = folding(sets.metatable.__mul)
C.xor = folding(sets.metatable.__pow)

-- Suits and single cards

local holdings = {}

for suit, name in ipairs({ "clubs", "diamonds", "hearts", "spades" }) do
  local letter = string.sub("CDHS", suit, suit)
  local of_holding = remembered(function(holding)
    local set = new(0, 0, 0, 0)
    set[suit] = holding + 0 -- the sum fails on what is not a holding
    return set
  end)
  holdings[suit] = of_holding

  local function part(set, ...)
    if ... then return for_each(part, set, ...) end
    return of_holding[set[suit]]
  end
  define(letter, "set", part)

  local function length(set, ...)
    if ... then return for_each(length, set, ...) end
    return LENGTH[set[suit]] + 0 -- likewise
  end
  define(name .. " " .. letter .. "count", "set", length)
end

local function card_list(set)
  local cards = {}
  for suit = CLUBS, SPADES do
    for rank = 0, 12 do
      if bit32.btest(set[suit], 2 ^ rank) then cards[#cards + 1] = holdings[suit][2 ^ rank] end
    end
  end
  return cards
end

function C.cards(set)
  local cards, place = card_list(checked(set)), 0
  return function()
    place = place + 1
    return cards[place]
  end
end

local suit_named = remembered(function(name) return ask("suit", name) + 1 end)

define("get", "set, suit letter or card number", function(set, which)
  if type(which) == "string" then
    local suit = suit_named[which]
    return holdings[suit][set[suit]]
  end
  if which % 1 ~= 0 then error("get takes a whole number, not " .. which, 0) end
  local cards = card_list(checked(set))
  return cards[which < 0 and #cards + which + 1 or which + 1] or new(0, 0, 0, 0)
end)

-- Sums over the suits

local function summing(values)
  local function sum(set, ...)
    if ... then return for_each(sum, set, ...) end
    return values[set[1]] + values[set[2]] + values[set[3]] + values[set[4]]
  end
  return sum
end

define("hcp miltons", "set", summing(HCP))
define("controls", "set", summing(python.controls))

local size = summing(LENGTH)

function C.count(first, ...)
  if type(first) == "string" then return records.count(first, ...) end
  if is_set(first) then return size(first, ...) end
  error("count takes a counter's name and its values, or a set of cards, not '"
    .. tostring(first) .. "'", 0)
end
usage[size] = "count(set)"

-- A tree with a branch for each weight, and the package's table where the weights end.
local point_tables, point_table_count = {}, 0

define("points", "set, ace, king, ...", function(set, ...)
  if point_table_count == MOST_POINT_TABLES then point_tables, point_table_count = {}, 0 end
  local node = point_tables
  for place = 1, select("#", ...) do
    local weight = select(place, ...) + 0
    node[weight] = node[weight] or {}
    node = node[weight]
  end
  if not node.values then
    node.values, point_table_count = ask("points", ...), point_table_count + 1
  end
  local values = node.values
  local total = values[set[1]] + values[set[2]] + values[set[3]] + values[set[4]]
  return math.floor(total * 1e9 + 0.5) / 1e9 -- so that tenths add up, as they do in Python
end)

local function hcp_in_range(set, from, to)
  local points = HCP[set[1]] + HCP[set[2]] + HCP[set[3]] + HCP[set[4]]
  return points <= to and points >= from
end
define("hcp_in_range", "set, from, to", hcp_in_range)

-- Shapes, which are keyed by their place in the package's tables

local function shape_key(set)
  return ((LENGTH[set[1]] * 14 + LENGTH[set[2]]) * 14 + LENGTH[set[3]]) * 14 + LENGTH[set[4]]
end

local function shape_table(measure)
  return remembered(function(key) return ask("shape", measure, key) end)
end

local function testing(fits)
  local function test(set, ...)
    if ... then return for_each(test, set, ...) end
    return fits[shape_key(set)]
  end
  return test
end

local BALANCED = shape_table("balanced")
define("balanced", "set", testing(BALANCED))
define("semiBalanced", "set", testing(shape_table("semibalanced")))

define("nt", "set, from, to", function(set, from, to)
  local points = HCP[set[1]] + HCP[set[2]] + HCP[set[3]] + HCP[set[4]]
  return points <= to and points >= from and BALANCED[shape_key(set)]
end)

local function four_lengths(lengths)
  local function give(set, second, ...)
    local a, b, c, d = lengths(set)
    if second == nil then return a, b, c, d end
    if type(second) == "function" then return second(a, b, c, d) end
    return for_each(give, set, second, ...)
  end
  return give
end

define("shape", "set", four_lengths(function(set)
  return LENGTH[set[SPADES]] + 0, LENGTH[set[HEARTS]], LENGTH[set[DIAMONDS]], LENGTH[set[CLUBS]]
end))

local RANKED = remembered(function(key) return { ask("ranked_lengths", key) } end)

define("pattern", "set", four_lengths(function(set)
  local ranked = RANKED[shape_key(set)]
  return ranked[1], ranked[2], ranked[3], ranked[4]
end))

return C
