---
# On a real account: a running cluster without a public endpoint.
ack_cluster_id: c0000000000000000000000000000000a
