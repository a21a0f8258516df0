-- The globals that a script sees: a list of Lua's own, some of them guarded.

local host = require("host")
local random = require("random")
local records = require("records")
local trusted = require("python").trusted
local unless_stopping = host.unless_stopping

local env = {}
env._G = env

for name in string.gmatch([[
  _VERSION assert bit32 collectgarbage error getmetatable ipairs next rawequal rawget rawlen
  rawset select string tonumber tostring type
]], "%S+") do
  env[name] = _G[name]
end

local function in_order(a, b)
  if type(a) ~= type(b) then return type(a) < type(b) end
  if type(a) == "number" or type(a) == "string" then return a < b end
  return tostring(a) < tostring(b)
end

-- Lua's own order of text keys differs from run to run, and would take a seed's result with it.
function env.pairs(items)
  local step, state, start = pairs(items)
  if step ~= next then return step, state, start end
  local keys, only_numbers = {}, true
  for key in next, items do
    keys[#keys + 1], only_numbers = key, only_numbers and type(key) == "number"
  end
  if only_numbers then return next, items, nil end
  table.sort(keys, in_order)
  local place = 0
  return function()
    repeat place = place + 1 until keys[place] == nil or rawget(items, keys[place]) ~= nil
    if keys[place] ~= nil then return keys[place], rawget(items, keys[place]) end
  end
end

local function copy(library, changes)
  for name, value in pairs(library) do
    if changes[name] == nil then changes[name] = value end
  end
  return changes
end

env.math = copy(math, {
  random = random.random,
  randomseed = function() end,
  log10 = function(x) return math.log(x, 10) end,
})

env.table = copy(table, {
  maxn = function(items)
    local most = 0
    for key in pairs(items) do
      if type(key) == "number" and key > most then most = key end
    end
    return most
  end,
})
env.unpack = table.unpack
env.debug = { traceback = debug.traceback }
env.print = records.print

-- Programs and files

local function refused(name)
  return function()
    error(name .. " is refused, because the script is not trusted: if you know what it does, "
      .. "run it with trusted=True or --trusted", 0)
  end
end

local function guarded(library_name, allowed)
  for name, value in pairs(_G[library_name]) do
    if allowed[name] == nil and not trusted then
      local refusal = refused(library_name .. "." .. name)
      local is_file = type(value) ~= "function" -- such as io.stderr
      allowed[name] = is_file and setmetatable({}, { __index = refusal }) or refusal
    end
  end
  return copy(_G[library_name], allowed)
end

env.os = guarded("os", { clock = os.clock, date = os.date, difftime = os.difftime, time = os.time })

env.io = guarded("io", {
  flush = function() if io.output() ~= io.stdout then return io.flush() end end,
  write = function(...)
    if io.output() ~= io.stdout then return io.write(...) end
    records.write(...)
  end,
})

-- Loading code, and only as text

function env.load(chunk, name, _, ...)
  local globals = env
  if select("#", ...) > 0 then globals = ... end
  return unless_stopping(load(chunk, name, "t", globals))
end
env.loadstring = env.load

local function compiled(path, globals)
  local name, text = host.ask("library", tostring(path))
  local chunk, problem = load(text, "@" .. name, "t", globals or env)
  return chunk or error(problem, 0)
end

function env.loadfile(path, _, globals)
  local ok, result = unless_stopping(pcall(compiled, path, globals))
  if ok then return result end
  return nil, result
end

function env.dofile(path)
  return compiled(path)()
end

local modules = {}
for name, value in pairs(env) do
  if type(value) == "table" then modules[name] = value end
end

function env.require(name)
  if modules[name] == nil then
    modules[name] = compiled(string.gsub(name, "%.", "/") .. ".lua")(name) or true
  end
  return modules[name]
end

-- Nothing may swallow a stop, or run where the hook does not

function env.pcall(...)
  return unless_stopping(pcall(...))
end

function env.xpcall(body, handler, ...)
  local function handle(problem)
    if host.stopping then return problem end -- it would run inside the hook, where hooks are off
    return handler(problem)
  end
  return unless_stopping(xpcall(body, handle, ...))
end

local function hooked(body)
  if type(body) ~= "function" then return body end -- for Lua's own complaint
  return function(...)
    host.set_hook()
    host.watch()
    return body(...)
  end
end

env.coroutine = copy(coroutine, {
  create = function(body) return coroutine.create(hooked(body)) end,
  wrap = function(body) return coroutine.wrap(hooked(body)) end,
  resume = function(...) return unless_stopping(coroutine.resume(...)) end,
})
modules.coroutine = env.coroutine

function env.setmetatable(value, metatable)
  if type(metatable) == "table" and rawget(metatable, "__gc") ~= nil then
    error("__gc is refused, because a finalizer cannot be interrupted", 0)
  end
  return setmetatable(value, metatable)
end

return env
