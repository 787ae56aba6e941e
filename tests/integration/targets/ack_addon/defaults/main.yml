---
# On a real account: a cluster with a running node, an addon that it lacks, two of its versions, oldest first,
# and a setting of it.
ack_cluster_id: c0000000000000000000000000000000a
ack_addon_name: ack-node-problem-detector
ack_addon_versions: ["1.2.22", "1.2.26"]
ack_addon_config:
  sls_project_name: ansible-test
