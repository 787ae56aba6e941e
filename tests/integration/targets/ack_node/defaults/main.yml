---
# On a real account: a running cluster, two of its pools that do not autoscale, and two machines in its VPC.
# The machines are REINSTALLED.
ack_cluster_id: c0000000000000000000000000000000a
ack_node_pool_ids: [np-first, np-second]
ack_instance_ids: [i-first, i-second]
