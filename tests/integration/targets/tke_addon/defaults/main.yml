---
# On a real account: a cluster with a running node, an addon that it lacks, and two of its versions, oldest first.
tke_cluster_id: cls-0000000a
tke_addon_name: cfs
tke_addon_versions: ["1.0.0", "1.1.0"]
