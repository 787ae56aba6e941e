---
# The part of rotate_node.yml that happens in Kubernetes.
- name: Wait until Kubernetes calls the new node Ready
  kubernetes.core.k8s_info:
    kubeconfig: "{{ rotation_kubeconfig }}"
    kind: Node
    name: "{{ lookup('ansible.builtin.vars', 'rotation_joined_' ~ rotate_cloud).nodes[0].node_name or rotation_new_id }}"
    wait: true
    wait_condition:
      type: Ready
    wait_timeout: "{{ rotation_seconds }}"
  register: rotation_ready
  failed_when: rotation_ready is failed or not rotation_ready.resources

- name: Drain {{ rotation_old_id }}
  kubernetes.core.k8s_drain:
    kubeconfig: "{{ rotation_kubeconfig }}"
    name: "{{ rotation_old_name }}"
    delete_options: "{{ rotation_drain_defaults | combine(rotation_given | from_yaml if rotation_given is string else rotation_given) }}"
  vars:
    rotation_pause: "{{ [rotation_seconds | int, 5] | min }}"
    rotation_given: "{{ rotate_drain_options | default({}, true) }}"
    rotation_drain_defaults:
      ignore_daemonsets: true
      wait_timeout: "{{ rotation_seconds }}"
  register: rotation_drained
  # A disruption budget refuses an eviction until the pods that went before it run again.
  until: rotation_drained is succeeded or 'Failed to delete pod' not in rotation_drained.msg
  retries: "{{ (rotation_seconds | int / rotation_pause | int) | round(0, 'ceil') | int }}"
  delay: "{{ rotation_pause }}"
  when: rotation_registered.resources | length > 0

# k8s_drain only warns when its wait runs out.
- name: List the pods that are left, whose settings may hold secrets
  kubernetes.core.k8s_info:
    kubeconfig: "{{ rotation_kubeconfig }}"
    kind: Pod
    field_selectors:
      - spec.nodeName={{ rotation_old_name }}
      - status.phase!=Succeeded
      - status.phase!=Failed
  register: rotation_pods
  failed_when: not rotation_pods.api_found | default(false)
  no_log: true

- name: Require that only the node's own pods are left
  ansible.builtin.assert:
    that: not rotation_lingering
    fail_msg: "{{ rotation_old_id }} stays in the cluster, since it still runs: {{ rotation_lingering | trim }}"
    quiet: true
  vars:
    # A static pod belongs to its Node.
    rotation_lingering: >-
      {% for pod in rotation_pods.resources | map(attribute='metadata')
         if not pod.ownerReferences | default([]) | selectattr('kind', 'in', ['DaemonSet', 'Node']) | list %}
      {{ pod.namespace }}/{{ pod.name }}{% endfor %}
