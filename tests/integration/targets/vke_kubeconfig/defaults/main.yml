---
# On a real account: a running cluster whose public endpoint is closed.
# ALL OF THE CALLER'S PRIVATE KUBECONFIGS FOR IT ARE DELETED.
vke_cluster_id: cc0000000a
