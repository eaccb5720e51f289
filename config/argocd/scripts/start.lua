obj.spec.state = "Started"
return obj
