---
# On a real account: a VPC, and two ranges that are free in it. The cluster gets no nodes.
tke_vpc_id: vpc-00000001
tke_cluster_cidrs: [172.20.0.0/16, 172.21.0.0/16]
