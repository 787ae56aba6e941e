---
- name: Go from nothing to an object in Kubernetes
  vars:
    cluster: ansible-test-kubeconfig
    dest: "{{ output_dir }}/tke_kubeconfig"
  module_defaults:
    group/managed_k8s.cloud.tke: "{{ tke_connection }}"
    managed_k8s.cloud.tke_kubeconfig:
      cluster_name: "{{ cluster }}"
      endpoint_type: public
  block:
    - name: Create a cluster
      managed_k8s.cloud.tke_cluster:
        cluster_name: "{{ cluster }}"
        cluster_version: "{{ tke_cluster_version }}"
        vpc_id: "{{ tke_vpc_id }}"
        cluster_cidr: "{{ tke_cluster_cidr }}"

    - name: Ask for the kubeconfig while the endpoint is closed
      managed_k8s.cloud.tke_kubeconfig:
        dest: "{{ dest }}"
      register: refused
      ignore_errors: true

    - name: Add a node, without which no endpoint opens
      managed_k8s.cloud.tke_node_pool:
        cluster_name: "{{ cluster }}"
        name: ansible_test
        subnet_ids: ["{{ tke_subnet_id }}"]
        min_size: 1
        max_size: 1
        auto_scaling_config:
          instance_type: "{{ tke_instance_types[0] }}"
          key_ids: ["{{ tke_key_ids[0] }}"]
          security_group_ids: ["{{ tke_security_group_id }}"]

    - name: Open the public endpoint
      managed_k8s.cloud.tke_cluster:
        cluster_name: "{{ cluster }}"
        cluster_internet: true
        cluster_internet_security_group: "{{ tke_security_group_id }}"
        acquire_cluster_admin_role: true

    - name: Preview writing the file
      managed_k8s.cloud.tke_kubeconfig:
        dest: "{{ dest }}"
      check_mode: true
      diff: true
      register: preview

    - name: Write the file
      managed_k8s.cloud.tke_kubeconfig:
        dest: "{{ dest }}"
      diff: true
      register: written

    - name: Write it again
      managed_k8s.cloud.tke_kubeconfig:
        dest: "{{ dest }}"
      register: repeated

    - name: Get the kubeconfig as data
      managed_k8s.cloud.tke_kubeconfig:
      register: access
      no_log: true

    - name: Create an object through the data
      kubernetes.core.k8s:
        kubeconfig: "{{ access.kubeconfig }}"
        definition:
          apiVersion: v1
          kind: ConfigMap
          metadata:
            name: from-tke
            namespace: default
          data:
            cluster: "{{ cluster }}"
      register: created

    - name: Read it through the data and through the file
      kubernetes.core.k8s_info:
        kubeconfig: "{{ access.kubeconfig if item == 'data' else dest }}"
        kind: ConfigMap
        name: from-tke
        namespace: default
      loop: [data, file]
      register: found

    - name: Remove the file
      managed_k8s.cloud.tke_kubeconfig:
        dest: "{{ dest }}"
        state: absent
      register: removed

    - name: Remove it again
      managed_k8s.cloud.tke_kubeconfig:
        dest: "{{ dest }}"
        state: absent
      register: gone

    - name: Check every step
      ansible.builtin.assert:
        that:
          - refused is failed and 'is not open' in refused.msg
          - preview is changed and written is changed and preview.diff == written.diff
          - written.kubeconfig is none and repeated is not changed
          - access is not changed and access.server == written.server
          - created is changed
          - found.results | map(attribute='resources.0.data.cluster') | list == [cluster, cluster]
          - removed is changed and gone is not changed and dest is not exists
  always:
    - name: Delete the cluster and its machine
      managed_k8s.cloud.tke_cluster:
        cluster_name: "{{ cluster }}"
        instance_delete_mode: terminate
        state: absent
