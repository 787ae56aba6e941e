---
- name: Give the simulator a cloud credential
  ansible.builtin.uri:
    url: "{{ simulator_url }}/_simulator/seed"
    method: POST
    body_format: json
    body:
      cloud: taikun
      kind: cloud_credential
      fields:
        id: "{{ taikun_cloud_credential_id }}"
  when: simulator_url is defined

- name: Take a kubeconfig through its life
  vars:
    dest: "{{ output_dir }}/taikun_kubeconfig"
  module_defaults:
    group/managed_k8s.cloud.taikun: "{{ taikun_connection }}"
    managed_k8s.cloud.taikun_kubeconfig:
      project_name: ansible-test-kubeconfig
      name: ansible-test
  block:
    - name: Create a cluster
      managed_k8s.cloud.taikun_project:
        name: ansible-test-kubeconfig
        cloud_credential_id: "{{ taikun_cloud_credential_id }}"
        server_bastion:
          name: bastion
          flavor: "{{ taikun_flavor }}"
        server_kubemaster:
          - name: master-1
            flavor: "{{ taikun_flavor }}"
        server_kubeworker:
          - name: worker-1
            flavor: "{{ taikun_flavor }}"

    - name: Preview writing the file
      managed_k8s.cloud.taikun_kubeconfig:
        role: view
        dest: "{{ dest }}"
      check_mode: true
      diff: true
      register: preview

    - name: Write the file
      managed_k8s.cloud.taikun_kubeconfig:
        role: view
        dest: "{{ dest }}"
      diff: true
      register: written

    - name: Write it again
      managed_k8s.cloud.taikun_kubeconfig:
        role: view
        dest: "{{ dest }}"
      register: repeated

    - name: Change an immutable option
      managed_k8s.cloud.taikun_kubeconfig:
        role: cluster-admin
        dest: "{{ dest }}"
      register: refused
      ignore_errors: true

    - name: Replace it, and get the new one as data
      managed_k8s.cloud.taikun_kubeconfig:
        role: cluster-admin
        on_immutable_change: replace
      register: replaced
      no_log: true

    - name: Read from Kubernetes through the data
      kubernetes.core.k8s_info:
        kubeconfig: "{{ replaced.kubeconfig }}"
        kind: Namespace
        name: default
      register: found

    - name: Revoke it and remove the file
      managed_k8s.cloud.taikun_kubeconfig:
        dest: "{{ dest }}"
        state: absent
      register: deleted

    - name: Revoke it again
      managed_k8s.cloud.taikun_kubeconfig:
        dest: "{{ dest }}"
        state: absent
      register: gone

    - name: Check every step
      ansible.builtin.assert:
        that:
          - preview is changed and written is changed and preview.diff == written.diff
          - written.kubeconfig is none and repeated is not changed
          - refused is failed and refused is not changed and 'role' in refused.msg
          - replaced is changed and replaced.credential_id != written.credential_id
          - found.resources | length == 1
          - deleted is changed and gone is not changed and dest is not exists
  always:
    - name: Delete the project and its machines
      managed_k8s.cloud.taikun_project:
        name: ansible-test-kubeconfig
        instance_delete_mode: terminate
        state: absent
