---
# What the demo needs to exist already. demo_seed.yml puts these into the simulator.
demo_tke_vpc_id: vpc-demo0001
# Running machines in that VPC, and an SSH key pair to log in to them.
demo_tke_instance_ids: [ins-demo0001, ins-demo0002]
demo_tke_key_id: skey-demo0001

# A cluster that has its default node pool.
demo_vke_cluster_id: cdemo0001
# Running machines in that cluster's VPC.
demo_vke_instance_ids: [i-demo0001]

# A cluster that scales with cluster-autoscaler, whose settings ACK reports.
demo_ack_cluster_id: c000000000000000000000000000de301
