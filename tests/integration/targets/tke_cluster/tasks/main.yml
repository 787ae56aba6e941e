---
- name: List the versions on offer
  managed_k8s.cloud.tke_version_info:
  module_defaults:
    group/managed_k8s.cloud.tke: "{{ tke_connection }}"
  register: offered

- name: Take a cluster through its life
  module_defaults:
    group/managed_k8s.cloud.tke: "{{ tke_connection }}"
    managed_k8s.cloud.tke_cluster:
      cluster_name: ansible-test
      cluster_version: "{{ offered.versions[-1].minor_version }}"
      vpc_id: "{{ tke_vpc_id }}"
      cluster_cidr: "{{ tke_cluster_cidrs[0] }}"
  block:
    - name: Preview creating it
      managed_k8s.cloud.tke_cluster:
      check_mode: true
      diff: true
      register: preview

    - name: Create it
      managed_k8s.cloud.tke_cluster:
      diff: true
      register: created

    - name: Create it again
      managed_k8s.cloud.tke_cluster:
      register: repeated

    - name: Describe, tag and protect it
      managed_k8s.cloud.tke_cluster:
        cluster_desc: Made by a test
        deletion_protection: true
        tags:
          purpose: test
      register: updated

    - name: Change an immutable option
      managed_k8s.cloud.tke_cluster:
        cluster_cidr: "{{ tke_cluster_cidrs[1] }}"
      register: refused
      ignore_errors: true

    - name: Replace it
      managed_k8s.cloud.tke_cluster:
        cluster_cidr: "{{ tke_cluster_cidrs[1] }}"
        deletion_protection: false
        on_immutable_change: replace
      register: replaced

    - name: List it
      managed_k8s.cloud.tke_cluster_info:
        cluster_name: ansible-test
      register: listed

    - name: Delete it
      managed_k8s.cloud.tke_cluster:
        state: absent
      register: deleted

    - name: Check every step
      ansible.builtin.assert:
        that:
          - preview is changed and created is changed and preview.diff == created.diff
          - created.cluster.cluster_version.startswith(offered.versions[-1].version)
          - repeated is not changed and repeated.cluster == created.cluster
          - updated is changed and updated.cluster.deletion_protection and updated.cluster.tags.purpose == 'test'
          - refused is failed and refused is not changed and 'cluster_cidr' in refused.msg
          - replaced.cluster.cluster_cidr == tke_cluster_cidrs[1]
          - replaced.cluster.cluster_id != created.cluster.cluster_id
          - listed.clusters | map(attribute='cluster_id') | list == [replaced.cluster.cluster_id]
          - deleted is changed
  always:
    - name: Delete it again, or clean up after a failure
      managed_k8s.cloud.tke_cluster:
        deletion_protection: false
        state: absent
      register: gone
      failed_when: gone is failed or (deleted is defined and gone is changed)
