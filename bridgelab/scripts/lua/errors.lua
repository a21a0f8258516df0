-- Running a script's code, and saying where it failed.

local host = require("host")
local python = require("python")
local records = require("records")
local getinfo, match = debug.getinfo, string.match

local OURS = getinfo(1, "S").source
local OUR_PLACE = "^%[bridgelab%]:%d+: (.*)"

local errors = { usage = {} }

local function is_script(frame)
  return frame.source ~= OURS and frame.currentline > 0
end

local function placed(frame, line, message)
  return frame.short_src .. ":" .. line .. ": " .. message
end

-- The innermost frame of a script, if one is left, and the usage of the function that it called.
local function caller()
  local usage
  for level = 2, math.huge do
    local frame = getinfo(level, "Slf")
    if not frame or is_script(frame) then return frame, usage end
    usage = errors.usage[frame.func] or usage
  end
end

local function describe(problem)
  local message = tostring(problem)
  local inside = match(message, OUR_PLACE)
  if not inside and match(message, "^[^\n]-:%d+: ") then
    return { message = message, placed = true }
  end
  local frame, usage = caller()
  if inside and usage and not match(inside, "overflow") then
    message = "bad arguments for " .. usage
      .. ". If you wrote a dot, a method needs a colon: N:hcp()"
  else
    message = inside or message
  end
  if not frame then return { message = message } end
  return { message = placed(frame, frame.currentline, message), placed = true }
end

local function attempt(body, on_line)
  local ok, failure = xpcall(function()
    python.cap_memory()
    host.set_hook(on_line)
    body()
  end, describe)
  debug.sethook()
  python.uncap_memory()
  if not ok then return failure end
end

-- A tail call such as `return N:nt(15)` leaves no frame, so run it again and watch the lines.
local function replayed(failure, replay)
  local last
  local again = attempt(replay, function()
    local frame = getinfo(2, "Sl")
    if is_script(frame) then last = frame end
    host.watch()
  end)
  if last and type(again) == "table" and again.message == failure.message then
    return placed(last, last.currentline, failure.message)
  end
end

-- Runs `body`, and gives nil or an error message. `replay` repeats the step that failed, and
-- `errors.running` is the script's function that was called last.
function errors.protect(body, replay)
  local failure = attempt(body)
  if not failure then return nil end
  local running = errors.running -- a replay moves it
  if type(failure) == "string" then -- Lua calls no handler when memory runs out
    local limit = failure == "not enough memory" and ": the limit is " .. python.megabytes .. " MB"
    failure = { message = failure .. (limit or "") }
    records.forget_try()
  elseif failure.placed then
    return failure.message
  elseif replay and not python.trusted and not host.stopping then -- trusted, it may write files
    local message = replayed(failure, replay)
    if message then return message end
  end
  local defined = getinfo(running, "S")
  if defined.linedefined <= 0 then return defined.short_src .. ": " .. failure.message end
  return placed(defined, defined.linedefined, "in this function, " .. failure.message)
end

return errors
