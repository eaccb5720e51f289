# Generated from config/argocd/scripts by: make generate
apiVersion: v1
kind: ConfigMap
metadata:
  name: argocd-cm
data:
  resource.customizations.health.pumphouse.io_ForeignServer: |
    -- Every kind has the same conditions. A pump that was stopped on purpose is Ready, and so Healthy:
    -- Suspended would hold its sync wave for ever.
    local status = obj.status
    if status == nil or status.observedGeneration ~= obj.metadata.generation then
      return { status = "Progressing", message = "Waiting for the operator to read this version" }
    end

    local holds = {}
    for _, condition in ipairs(status.conditions or {}) do
      holds[condition.type] = condition.status == "True"
    end

    local message = status.phase or ""
    if status.message ~= nil then
      message = message .. ": " .. status.message
    end

    if holds.Stalled then
      return { status = "Degraded", message = message }
    elseif holds.Ready then
      return { status = "Healthy", message = message }
    end
    return { status = "Progressing", message = message }
  resource.customizations.health.pumphouse.io_ForeignStream: |
    -- Every kind has the same conditions. A pump that was stopped on purpose is Ready, and so Healthy:
    -- Suspended would hold its sync wave for ever.
    local status = obj.status
    if status == nil or status.observedGeneration ~= obj.metadata.generation then
      return { status = "Progressing", message = "Waiting for the operator to read this version" }
    end

    local holds = {}
    for _, condition in ipairs(status.conditions or {}) do
      holds[condition.type] = condition.status == "True"
    end

    local message = status.phase or ""
    if status.message ~= nil then
      message = message .. ": " .. status.message
    end

    if holds.Stalled then
      return { status = "Degraded", message = message }
    elseif holds.Ready then
      return { status = "Healthy", message = message }
    end
    return { status = "Progressing", message = message }
  resource.customizations.health.pumphouse.io_Pump: |
    -- Every kind has the same conditions. A pump that was stopped on purpose is Ready, and so Healthy:
    -- Suspended would hold its sync wave for ever.
    local status = obj.status
    if status == nil or status.observedGeneration ~= obj.metadata.generation then
      return { status = "Progressing", message = "Waiting for the operator to read this version" }
    end

    local holds = {}
    for _, condition in ipairs(status.conditions or {}) do
      holds[condition.type] = condition.status == "True"
    end

    local message = status.phase or ""
    if status.message ~= nil then
      message = message .. ": " .. status.message
    end

    if holds.Stalled then
      return { status = "Degraded", message = message }
    elseif holds.Ready then
      return { status = "Healthy", message = message }
    end
    return { status = "Progressing", message = message }
  resource.customizations.health.pumphouse.io_PumpRuntime: |
    -- Every kind has the same conditions. A pump that was stopped on purpose is Ready, and so Healthy:
    -- Suspended would hold its sync wave for ever.
    local status = obj.status
    if status == nil or status.observedGeneration ~= obj.metadata.generation then
      return { status = "Progressing", message = "Waiting for the operator to read this version" }
    end

    local holds = {}
    for _, condition in ipairs(status.conditions or {}) do
      holds[condition.type] = condition.status == "True"
    end

    local message = status.phase or ""
    if status.message ~= nil then
      message = message .. ": " .. status.message
    end

    if holds.Stalled then
      return { status = "Degraded", message = message }
    elseif holds.Ready then
      return { status = "Healthy", message = message }
    end
    return { status = "Progressing", message = message }
  resource.customizations.health.pumphouse.io_SinkWriter: |
    -- Every kind has the same conditions. A pump that was stopped on purpose is Ready, and so Healthy:
    -- Suspended would hold its sync wave for ever.
    local status = obj.status
    if status == nil or status.observedGeneration ~= obj.metadata.generation then
      return { status = "Progressing", message = "Waiting for the operator to read this version" }
    end

    local holds = {}
    for _, condition in ipairs(status.conditions or {}) do
      holds[condition.type] = condition.status == "True"
    end

    local message = status.phase or ""
    if status.message ~= nil then
      message = message .. ": " .. status.message
    end

    if holds.Stalled then
      return { status = "Degraded", message = message }
    elseif holds.Ready then
      return { status = "Healthy", message = message }
    end
    return { status = "Progressing", message = message }
  resource.customizations.actions.pumphouse.io_Pump: |
    discovery.lua: |
      -- With no state, a pump is stopped and a writer is started.
      local started = obj.spec.state == "Started" or (obj.spec.state == nil and obj.kind == "SinkWriter")
      return {
        start = { disabled = started, displayName = "Start", iconClass = "fa fa-fw fa-play" },
        stop = { disabled = not started, displayName = "Stop", iconClass = "fa fa-fw fa-stop" },
      }
    definitions:
      - name: start
        action.lua: |
          obj.spec.state = "Started"
          return obj
      - name: stop
        action.lua: |
          obj.spec.state = "Stopped"
          return obj
  resource.customizations.actions.pumphouse.io_SinkWriter: |
    discovery.lua: |
      -- With no state, a pump is stopped and a writer is started.
      local started = obj.spec.state == "Started" or (obj.spec.state == nil and obj.kind == "SinkWriter")
      return {
        start = { disabled = started, displayName = "Start", iconClass = "fa fa-fw fa-play" },
        stop = { disabled = not started, displayName = "Stop", iconClass = "fa fa-fw fa-stop" },
      }
    definitions:
      - name: start
        action.lua: |
          obj.spec.state = "Started"
          return obj
      - name: stop
        action.lua: |
          obj.spec.state = "Stopped"
          return obj
