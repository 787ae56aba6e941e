---
# Replaces nodes one at a time: attaches a new machine, which reinstalls it, then drains an old one and removes it.
# Run it again with the same variables to resume. It needs kubernetes.core.
#   rotate_cloud                 tke, vke or ack
#   rotate_cluster_id            the cluster, or give rotate_cluster_name
#   rotate_old_instance_ids      the machines to remove, as a list or as text with commas or line breaks
#   rotate_new_instance_ids      their replacements, in the same order
#   rotate_node_options          options of the cloud's node module for the new machines, such as key_ids
#   rotate_password              the new machines' password, for a survey to ask for
#   rotate_region                the region, unless the environment has it
#   rotate_endpoint_type         the endpoint through which to drain: private (the default) or public
#   rotate_instance_delete_mode  what becomes of an old machine: retain (the default) or terminate
#   rotate_timeout               seconds for a node to turn Ready, and for a drain (600)
#   rotate_drain_options         delete_options of kubernetes.core.k8s_drain, such as {delete_emptydir_data: true}
- name: Rotate nodes
  hosts: localhost
  connection: local
  gather_facts: false
  vars:
    ansible_python_interpreter: "{{ ansible_playbook_python }}"
    rotation_modules:
      tke: managed_k8s.cloud.tke_cluster_attachment
      vke: managed_k8s.cloud.vke_node
      ack: managed_k8s.cloud.ack_node
    rotation_info_module: managed_k8s.cloud.{{ rotate_cloud }}_node_info
    rotation_kubeconfig_module: managed_k8s.cloud.{{ rotate_cloud }}_kubeconfig
    rotation_old: "{{ [rotate_old_instance_ids | default('')] | flatten | join(' ') | replace(',', ' ') | split }}"
    rotation_new: "{{ [rotate_new_instance_ids | default('')] | flatten | join(' ') | replace(',', ' ') | split }}"
    rotation_seconds: "{{ rotate_timeout | default(600, true) | int }}"
  tasks:
    - name: Check the variables
      ansible.builtin.assert:
        that:
          - rotate_cloud | default('') in rotation_modules
          - rotation_old | length > 0
          - rotation_old | length == rotation_new | length
          - (rotation_old + rotation_new) | unique | length == 2 * rotation_old | length
          - rotate_instance_delete_mode | default('retain', true) in ['retain', 'terminate']
          - rotation_seconds | int > 0
        fail_msg: >-
          Set rotate_cloud to tke, vke or ack, and name as many new machines as old ones, none of them twice.
          The assertion shown is the one that does not hold.
        quiet: true

    - name: Look up the machines
      action: "{{ rotation_info_module }}"
      args:
        region: "{{ rotate_region | default(omit, true) }}"
        cluster_id: "{{ rotate_cluster_id | default(omit, true) }}"
        cluster_name: "{{ rotate_cluster_name | default(omit, true) }}"
        instance_ids: "{{ rotation_old + rotation_new }}"
      register: rotation_members

    - name: Refuse to reinstall a machine for one that is not in the cluster
      ansible.builtin.assert:
        that: rotation_strays | length == 0
        fail_msg: "Neither the old nor the new machine of these pairs is in the cluster: {{ rotation_strays }}"
        quiet: true
      vars:
        rotation_member_ids: "{{ rotation_members.nodes | map(attribute='instance_id') }}"
        rotation_strays: >-
          {{ rotation_old | zip(rotation_new) | map('list')
             | rejectattr('0', 'in', rotation_member_ids) | rejectattr('1', 'in', rotation_member_ids) | list }}

    - name: Rotate each old node that is still in the cluster
      ansible.builtin.include_tasks: tasks/rotate_node.yml
      loop: "{{ rotation_old | select('in', rotation_members.nodes | map(attribute='instance_id') | list) | list }}"
      loop_control:
        loop_var: rotation_old_id
      vars:
        rotation_new_id: "{{ rotation_new[rotation_old.index(rotation_old_id)] }}"
        rotation_old_node: "{{ rotation_members.nodes | selectattr('instance_id', 'eq', rotation_old_id) | first }}"
