---
# Written by tools/generate.py.
requires_ansible: ">=2.16.0"
action_groups:
  taikun:
    - taikun_kubernetes_profile
    - taikun_kubernetes_profile_info
