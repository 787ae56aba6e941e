---
# On a real account: a running cluster, and a free machine in its VPC. THE MACHINE IS REINSTALLED.
tke_cluster_id: cls-0000000a
tke_instance_id: ins-0000000a
tke_key_ids: [skey-0000000a, skey-0000000b]
