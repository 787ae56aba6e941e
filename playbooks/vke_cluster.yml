---
# From nothing to a kubeconfig on Volcengine VKE: a cluster with VPC-CNI networking, a node pool, and the file.
# It creates billed resources. Preview it with --check --diff; a second run changes nothing.
#   vke_cluster_name     the name of the cluster (required)
#   vke_subnet_ids       subnets of one VPC, for the control plane and the nodes (required)
#   vke_instance_types   the machine types of the nodes (required)
#   vke_key_name         the key pair for SSH to the nodes (required)
#   vke_region           the region, unless the environment has it
#   vke_version          the Kubernetes version, quoted (VKE's choice); raising it upgrades the control plane
#   vke_pod_subnet_ids   the subnets of the pods (vke_subnet_ids)
#   vke_service_cidr     the network of the Services, outside the VPC's (172.30.0.0/18)
#   vke_nat_gateway      whether VKE sets up a NAT gateway for the nodes' way to the internet (VKE's choice)
#   vke_node_count       how many nodes to run (2); lowering it destroys machines
#   vke_public_endpoint  whether the API server gets a public address, which the kubeconfig then uses (false)
#   vke_kubeconfig_path  where to write the kubeconfig (~/.kube/vke-<vke_cluster_name>)
- name: Bring up a VKE cluster
  hosts: localhost
  connection: local
  gather_facts: false
  vars:
    ansible_python_interpreter: "{{ ansible_playbook_python }}"
    vke_is_public: "{{ vke_public_endpoint | default(false, true) | bool }}"
  module_defaults:
    group/managed_k8s.cloud.vke:
      region: "{{ vke_region | default(none) or none }}"
  tasks:
    - name: Check the variables
      ansible.builtin.assert:
        that:
          - vke_cluster_name | default('') is truthy
          - vke_subnet_ids | default('') is truthy
          - vke_instance_types | default('') is truthy
          - vke_key_name | default('') is truthy
        fail_msg: Set vke_cluster_name, vke_subnet_ids, vke_instance_types and vke_key_name.
        quiet: true

    - name: Create the cluster
      managed_k8s.cloud.vke_cluster:
        name: "{{ vke_cluster_name }}"
        kubernetes_version: "{{ vke_version | default(none) or none }}"
        cluster_config:
          subnet_ids: "{{ vke_subnet_ids }}"
          api_server_public_access_enabled: "{{ vke_is_public }}"
          resource_public_access_default_enabled: "{{ omit if vke_nat_gateway | default('') == '' else vke_nat_gateway }}"
        pods_config:
          pod_network_mode: VpcCniShared
          vpc_cni_config:
            subnet_ids: "{{ vke_pod_subnet_ids | default(vke_subnet_ids, true) }}"
        services_config:
          service_cidrsv4: "{{ vke_service_cidr | default('172.30.0.0/18', true) }}"

    - name: Give it nodes
      managed_k8s.cloud.vke_node_pool:
        cluster_name: "{{ vke_cluster_name }}"
        name: workers
        node_config:
          instance_type_ids: "{{ vke_instance_types }}"
          subnet_ids: "{{ vke_subnet_ids }}"
          security:
            login:
              ssh_key_pair_name: "{{ vke_key_name }}"
        auto_scaling:
          desired_replicas: "{{ 2 if vke_node_count | default('') == '' else vke_node_count }}"

    - name: Write the kubeconfig
      managed_k8s.cloud.vke_kubeconfig:
        cluster_name: "{{ vke_cluster_name }}"
        endpoint_type: "{{ 'public' if vke_is_public | bool else 'private' }}"
        dest: "{{ vke_kubeconfig_path | default('~/.kube/vke-' ~ vke_cluster_name, true) | expanduser | realpath }}"
