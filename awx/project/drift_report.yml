---
- name: Report drift
  ansible.builtin.import_playbook: managed_k8s.cloud.drift_report
