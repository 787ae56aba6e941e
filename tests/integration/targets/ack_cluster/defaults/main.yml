---
# On a real account: a vSwitch whose VPC overlaps none of 172.20.0.0/16, 172.21.0.0/20 and 172.22.0.0/20.
ack_vswitch_id: vsw-simulated
