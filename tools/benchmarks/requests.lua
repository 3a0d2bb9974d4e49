-- Sends the requests in a file, in order. A line is a path, or a path, a space and a JSON body.
local requests, sent = {}, 0

function init(args)
  for line in io.lines(args[1]) do
    local path, body = line:match("^(%S+) (.*)$")
    requests[#requests + 1] = body
      and wrk.format("POST", path, {["Content-Type"] = "application/json"}, body)
      or wrk.format("GET", line)
  end
end

function request()
  sent = sent + 1
  return requests[(sent - 1) % #requests + 1]
end

function done(summary, latency)
  local e = summary.errors
  print(summary.requests, e.connect + e.read + e.write + e.status + e.timeout,
        latency:percentile(50), latency:percentile(99))
end
