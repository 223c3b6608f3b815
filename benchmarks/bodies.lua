-- Posts the lines of a file in turn. Each is a path, a tab and a body, in which @ stands for a new number.
local lines, count = {}, 0
local headers = { ["Content-Type"] = "application/json" }

function init(args)
  for line in io.lines(args[1]) do
    lines[#lines + 1] = { line:match("^([^\t]*)\t(.*)$") }
  end
end

function request()
  count = count + 1
  local line = lines[count % #lines + 1]
  return wrk.format("POST", line[1], headers, (line[2]:gsub("@", count)))
end

function done(summary, latency)
  local errors = summary.errors
  local failed = errors.connect + errors.read + errors.write + errors.status + errors.timeout
  print(summary.requests, summary.duration, failed, latency:percentile(50), latency:percentile(99))
end
