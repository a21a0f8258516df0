-- What a script counts, remarks and prints. Python reads these lists after each slice of deals.

local current = require("current")
local concat, select, tostring, type = table.concat, select, tostring, type

local NO_VALUE = 0 / 0
local LARGEST = 1e100 -- so that the sum of the squares cannot overflow

local records = {}
local counts, size, names, numbers, remarks, printed

function records.restart()
  counts, size, names, numbers, remarks, printed = {}, 0, {}, {}, {}, {}
  return {
    counts = counts, -- try, counter, value, 1 for a boolean; and so on
    names = names,
    remarks = remarks, -- try, text; and so on
    printed = printed, -- likewise
  }
end

local function add_count(number, value, yes_no)
  counts[size + 1] = current.try
  counts[size + 2] = number
  counts[size + 3] = value
  counts[size + 4] = yes_no
  size = size + 4
end

function records.count(name, ...)
  local number = numbers[name]
  if not number then
    number = #names
    names[number + 1], numbers[name] = name, number
    add_count(number, NO_VALUE, 1) -- so that a counter that only gets nil is still listed
  end
  for place = 1, select("#", ...) do
    local value = select(place, ...)
    if type(value) == "boolean" then
      add_count(number, value and 1 or 0, 1)
    elseif type(value) == "number" and value >= -LARGEST and value <= LARGEST then
      add_count(number, value, 0)
    elseif value ~= nil then
      error("the counter '" .. name .. "' takes finite numbers up to 1e100, booleans and nil, "
        .. "not '" .. tostring(value) .. "'", 0)
    end
  end
end

local function joined(separator, ...)
  local texts = { ... }
  for place = 1, select("#", ...) do texts[place] = tostring(texts[place]) end
  return concat(texts, separator)
end

local function add_text(list, text)
  list[#list + 1] = current.try
  list[#list + 1] = text
end

function records.remark(...) add_text(remarks, joined("", ...)) end

function records.note(...) add_text(remarks, joined(" ", ...)) end

function records.write(...) add_text(printed, joined("", ...)) end

function records.print(...) add_text(printed, joined("\t", ...) .. "\n") end

-- When memory runs out, this try's records may be what filled it, and the last may be unfinished.
function records.forget_try()
  for list, width in pairs({ [counts] = 4, [remarks] = 2, [printed] = 2 }) do
    local kept = #list - #list % width
    while kept > 0 and list[kept - width + 1] == current.try do kept = kept - width end
    for place = #list, kept + 1, -1 do list[place] = nil end
  end
end

return records
