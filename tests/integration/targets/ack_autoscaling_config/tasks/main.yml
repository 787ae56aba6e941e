---
- name: Seed the simulator
  ansible.builtin.uri:
    url: "{{ simulator_url }}/_simulator/seed"
    method: POST
    body_format: json
    body:
      cloud: ack
      kind: cluster
      fields:
        cluster_id: "{{ ack_cluster_id }}"
  when: simulator_url is defined

# No setting is immutable, so there is nothing to refuse or to replace.
- name: Take the settings through their life
  module_defaults:
    group/managed_k8s.cloud.ack: "{{ ack_connection }}"
    managed_k8s.cloud.ack_autoscaling_config:
      cluster_id: "{{ ack_cluster_id }}"
      scaler_type: cluster-autoscaler
      cool_down_duration: 300s
      utilization_threshold: 0.7
      min_replica_count: 2
  block:
    - name: Preview setting them
      managed_k8s.cloud.ack_autoscaling_config:
      check_mode: true
      diff: true
      register: preview

    - name: Set them
      managed_k8s.cloud.ack_autoscaling_config:
      diff: true
      register: created

    - name: Set them again
      managed_k8s.cloud.ack_autoscaling_config:
      register: repeated

    - name: Change two to false and zero
      managed_k8s.cloud.ack_autoscaling_config:
        scale_down_enabled: false
        min_replica_count: 0
      diff: true
      register: updated

    - name: Give one a value out of range
      managed_k8s.cloud.ack_autoscaling_config:
        utilization_threshold: 70
      register: refused
      ignore_errors: true

    - name: Read them
      managed_k8s.cloud.ack_autoscaling_config_info:
        cluster_id: "{{ ack_cluster_id }}"
      register: found

    - name: Restore the defaults
      managed_k8s.cloud.ack_autoscaling_config:
        state: absent
      register: restored
  always:
    - name: Make sure that the defaults hold
      managed_k8s.cloud.ack_autoscaling_config:
        state: absent
      register: untouched

- name: Check every step
  ansible.builtin.assert:
    that:
      - preview is changed and created is changed and preview.diff == created.diff
      - created.autoscaling_config.cool_down_duration == '5m'
      - repeated is not changed and repeated.autoscaling_config == created.autoscaling_config
      - updated.diff.after == dict(scale_down_enabled=false, min_replica_count=0)
      - refused is failed and refused is not changed
      - found.autoscaling_config == updated.autoscaling_config
      - restored is changed and restored.autoscaling_config.utilization_threshold == '0.5'
      - restored.autoscaling_config.scale_down_enabled is false
      - untouched is not changed
