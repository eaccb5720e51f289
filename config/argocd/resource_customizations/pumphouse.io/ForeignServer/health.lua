-- Generated from config/argocd/scripts by: make generate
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
