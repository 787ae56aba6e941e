---
# On a real account: a running cluster, and what a machine in its VPC needs. One machine is bought for a while.
ack_cluster_id: c0000000000000000000000000000000a
ack_vswitch_id: vsw-simulated
ack_key_name: ansible-test
ack_instance_type: ecs.g7.xlarge
