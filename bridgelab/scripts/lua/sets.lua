-- Sets of cards and their operators. A set is {clubs, diamonds, hearts, spades}, as holdings.

local ask = require("host").ask
local LENGTH = require("python").length
local band, bor, bxor = bit32.band, bit32.bor, bit32.bxor
local metatable_of, setmetatable = debug.getmetatable, setmetatable

local WHOLE_SUIT = 8191

local Set = { __index = {}, __metatable = "set of cards" }
local sets = { metatable = Set, methods = Set.__index }

local function new(clubs, diamonds, hearts, spades)
  return setmetatable({ clubs, diamonds, hearts, spades }, Set)
end
sets.new = new

function sets.is_set(value)
  return metatable_of(value) == Set
end

local function checked(value)
  if metatable_of(value) == Set then return value end
  error("'" .. tostring(value) .. "' is not a set of cards: use a hand such as N, "
    .. 'or make one with C.new("SA SK")', 0)
end
sets.checked = checked

local function suit_by_suit(combine)
  return function(a, b)
    a, b = checked(a), checked(b)
    return new(combine(a[1], b[1]), combine(a[2], b[2]), combine(a[3], b[3]), combine(a[4], b[4]))
  end
end

Set.__add = suit_by_suit(bor)
Set.__mul = suit_by_suit(band)
Set.__pow = suit_by_suit(bxor)
Set.__sub = suit_by_suit(function(a, b) return a - band(a, b) end)

function Set.__unm(set)
  return new(WHOLE_SUIT - set[1], WHOLE_SUIT - set[2], WHOLE_SUIT - set[3], WHOLE_SUIT - set[4])
end

function Set.__len(set)
  return LENGTH[set[1]] + LENGTH[set[2]] + LENGTH[set[3]] + LENGTH[set[4]]
end

function Set.__eq(a, b)
  return a[1] == b[1] and a[2] == b[2] and a[3] == b[3] and a[4] == b[4]
end

function Set.__le(a, b)
  if type(a) == "number" or type(b) == "number" then
    error("a set of cards is not a number: compare its length, as in N:spades() or #N:S()", 0)
  end
  return a * b == a
end

function Set.__lt(a, b)
  return a <= b and a ~= b
end

function Set.__tostring(set)
  return ask("text", set[1], set[2], set[3], set[4])
end

function Set.__concat(a, b)
  return tostring(a) .. tostring(b)
end

function Set.__pairs()
  error("to go through a set of cards, write: for card in N:cards() do", 0)
end
Set.__ipairs = Set.__pairs

function Set.__newindex()
  error("a set of cards cannot be changed: make a new one with + or -", 0)
end

return sets
