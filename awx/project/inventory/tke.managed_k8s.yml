---
plugin: managed_k8s.cloud.clusters
# The region is the credential's. For more than one, list them under `regions`.
tke: {}
