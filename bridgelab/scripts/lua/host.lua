-- Calls to Python, the memory cap, and stopping.

local python = require("python")
local clock, error, sethook = os.clock, error, debug.sethook

local HOOK_INSTRUCTIONS = 10000
local POLL_SECONDS = 0.02

local host = { stopping = false }

-- Gives back its arguments, unless the run is stopping. Whatever catches errors must call it.
function host.unless_stopping(...)
  if host.stopping then error("the run was stopped", 0) end
  return ...
end

local function poll()
  host.stopping = python.stopped()
  host.unless_stopping()
end

local next_poll = 0

-- Asking Python needs the GIL, so the clock is asked first.
function host.watch()
  local now = clock()
  if now >= next_poll or host.stopping then
    next_poll = now + POLL_SECONDS
    poll()
  end
end

-- A hook belongs to one coroutine, and new ones do not get it.
function host.set_hook(on_line)
  sethook(on_line or host.watch, on_line and "l" or "", HOOK_INSTRUCTIONS)
end

local function answered(ok, ...)
  python.cap_memory()
  poll() -- a search that was cut short has no true answer
  if not ok then error(..., 0) end
  return ...
end

-- Calls a method of Python's `Host`. Pass only numbers, strings and nil.
function host.ask(method, ...)
  return answered(python.ask(method, ...))
end

return host
