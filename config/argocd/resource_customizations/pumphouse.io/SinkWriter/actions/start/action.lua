-- Generated from config/argocd/scripts by: make generate
obj.spec.state = "Started"
return obj
