-- math.random, restarted for each deal so that it does not depend on the thread.
--
-- This is L'Ecuyer's combined generator of 1988, whose products are exact in a double.

local current = require("current")
local byte, floor = string.byte, math.floor

local FIRST_MODULUS, SECOND_MODULUS = 2147483563, 2147483399
local SEED_BYTES = 8

local random = {}
local first, second, seeded_try

function random.restart()
  seeded_try = nil
end

local function seed_from(offset, modulus)
  local a, b, c, d = byte(current.seeds, offset + 1, offset + 4)
  return (a + 256 * (b + 256 * (c + 256 * d))) % (modulus - 1) + 1
end

function random.fraction()
  if seeded_try ~= current.try then
    seeded_try = current.try
    first = seed_from(SEED_BYTES * seeded_try, FIRST_MODULUS)
    second = seed_from(SEED_BYTES * seeded_try + 4, SECOND_MODULUS)
  end
  first, second = first * 40014 % FIRST_MODULUS, second * 40692 % SECOND_MODULUS
  return (first - second) % (FIRST_MODULUS - 1) / (FIRST_MODULUS - 1)
end

function random.random(low, high)
  if low == nil then return random.fraction() end
  if high == nil then low, high = 1, low end
  low, high = tonumber(low), tonumber(high)
  if not (low and high and low <= high) then
    error("math.random takes no argument, a number from 1 up, or two numbers in order", 0)
  end
  return floor(random.fraction() * (high - low + 1)) + low
end

return random
