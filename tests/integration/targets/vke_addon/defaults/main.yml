---
# On a real account: a cluster with a node and a virtual node, and an addon that it lacks, which runs on either kind.
vke_cluster_id: cc0000000a
vke_addon_name: metrics-server
vke_addon_versions: [v0.6.4, v0.7.1]
