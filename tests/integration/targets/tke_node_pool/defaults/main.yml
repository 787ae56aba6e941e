---
# On a real account: a running cluster, and what a machine in its VPC needs. One machine is bought for a while.
tke_cluster_id: cls-0000000a
tke_subnet_id: subnet-00000001
tke_security_group_id: sg-0000000a
tke_key_ids: [skey-0000000a, skey-0000000b]
tke_instance_types: [S5.MEDIUM4, S5.LARGE8]
