---
plugin: managed_k8s.cloud.clusters
taikun: {}
