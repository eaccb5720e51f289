-- With no state, a pump is stopped and a writer is started.
local started = obj.spec.state == "Started" or (obj.spec.state == nil and obj.kind == "SinkWriter")
return {
  start = { disabled = started, displayName = "Start", iconClass = "fa fa-fw fa-play" },
  stop = { disabled = not started, displayName = "Stop", iconClass = "fa fa-fw fa-stop" },
}
