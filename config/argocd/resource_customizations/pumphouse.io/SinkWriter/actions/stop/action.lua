-- Generated from config/argocd/scripts by: make generate
obj.spec.state = "Stopped"
return obj
