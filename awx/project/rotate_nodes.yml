---
- name: Rotate nodes
  ansible.builtin.import_playbook: managed_k8s.cloud.rotate_nodes
