---
# One step of rotate_nodes.yml: rotation_new_id takes the place of rotation_old_id.
- name: Make a private folder for the kubeconfig
  ansible.builtin.tempfile:
    state: directory
    prefix: rotate_nodes.
  check_mode: false
  changed_when: false
  register: rotation_folder

- name: Replace one node
  vars:
    rotation_kubeconfig: "{{ rotation_folder.path }}/kubeconfig"
    rotation_options: "{{ rotate_node_options | default({}, true) }}"
    rotation_joining: >-
      {{ dict(region=rotate_region | default(none) or none, password=rotate_password | default(none) or none)
         | combine(rotation_options | from_yaml if rotation_options is string else rotation_options) }}
    rotation_old_name: "{{ rotation_old_node.node_name or rotation_old_id }}"
  block:
    - name: Find out whether the cloud lets go of {{ rotation_old_id }}
      action: "{{ rotation_modules[rotate_cloud] }}"
      args: &removal
        region: "{{ rotate_region | default(omit, true) }}"
        cluster_id: "{{ rotation_old_node.cluster_id }}"
        instance_id: "{{ rotation_old_id }}"
        state: absent
        instance_delete_mode: "{{ rotate_instance_delete_mode | default('retain', true) }}"
      check_mode: true
      changed_when: false
      when: not ansible_check_mode

    - name: Get a kubeconfig
      action: "{{ rotation_kubeconfig_module }}"
      args:
        region: "{{ rotate_region | default(omit, true) }}"
        cluster_id: "{{ rotation_old_node.cluster_id }}"
        endpoint_type: "{{ rotate_endpoint_type | default('private', true) }}"
        dest: "{{ rotation_kubeconfig }}"
      changed_when: false

    - name: Reach Kubernetes before anything is reinstalled
      kubernetes.core.k8s_info:
        kubeconfig: "{{ rotation_kubeconfig }}"
        kind: Node
        name: "{{ rotation_old_name }}"
      register: rotation_registered
      failed_when: not rotation_registered.api_found | default(false)
      when: not ansible_check_mode

    # Under another name its pods would go unseen, and so undrained.
    - name: Require that Kubernetes knows the old node, unless it never joined or is leaving
      ansible.builtin.assert:
        that: rotation_registered.resources | length > 0 or rotation_old_node.status | lower in rotation_nodeless_states
        fail_msg: >-
          Kubernetes has no node named {{ rotation_old_name }}, so {{ rotation_old_id }} cannot be drained.
          Drain it yourself, and replace it with {{ rotation_modules[rotate_cloud] }}.
        quiet: true
      vars:
        rotation_nodeless_states: [failed, deleting, removing]
      when: not ansible_check_mode

    # On ansible-core 2.16, module_defaults do not reach a module that a template names.
    - name: Attach the new machine
      module_defaults:
        group/managed_k8s.cloud.tke: "{{ rotation_joining }}"
        group/managed_k8s.cloud.vke: "{{ rotation_joining }}"
        group/managed_k8s.cloud.ack: "{{ rotation_joining }}"
      block:
        - name: Attach to TKE {{ rotation_new_id }}
          managed_k8s.cloud.tke_cluster_attachment: &joining
            cluster_id: "{{ rotation_old_node.cluster_id }}"
            instance_id: "{{ rotation_new_id }}"
            state: present
            wait: true
            # On resuming, replace would reinstall a node that has taken over pods by then.
            on_immutable_change: fail
          register: rotation_joined_tke
          when: rotate_cloud == 'tke'

        - name: Attach to VKE {{ rotation_new_id }}
          managed_k8s.cloud.vke_node: *joining
          register: rotation_joined_vke
          when: rotate_cloud == 'vke'

        - name: Attach to ACK {{ rotation_new_id }}
          managed_k8s.cloud.ack_node: *joining
          register: rotation_joined_ack
          when: rotate_cloud == 'ack'

    - name: Move the pods
      ansible.builtin.import_tasks: drain_node.yml
      when: not ansible_check_mode

    - name: Remove {{ rotation_old_id }}
      action: "{{ rotation_modules[rotate_cloud] }}"
      args: *removal
  always:
    - name: Remove the kubeconfig
      ansible.builtin.file:
        path: "{{ rotation_folder.path }}"
        state: absent
      check_mode: false
      changed_when: false
