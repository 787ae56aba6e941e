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

- name: Take a project through its life
  module_defaults:
    group/managed_k8s.cloud.taikun: "{{ taikun_connection }}"
    managed_k8s.cloud.taikun_project:
      name: ansible-test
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
      instance_delete_mode: terminate
  block:
    - name: Preview creating it
      managed_k8s.cloud.taikun_project:
      check_mode: true
      diff: true
      register: preview

    - name: Create it
      managed_k8s.cloud.taikun_project:
      diff: true
      register: created

    - name: Create it again
      managed_k8s.cloud.taikun_project:
      register: repeated

    - name: Swap the worker and lock the project
      managed_k8s.cloud.taikun_project:
        server_kubeworker:
          - name: worker-2
            flavor: "{{ taikun_flavor }}"
        lock: true
      register: updated

    - name: Change an immutable option
      managed_k8s.cloud.taikun_project:
        server_bastion:
          disk_size: 40
      register: refused
      ignore_errors: true

    - name: Replace it
      managed_k8s.cloud.taikun_project:
        server_bastion:
          name: bastion
          flavor: "{{ taikun_flavor }}"
          disk_size: 40
        lock: false
        on_immutable_change: replace
      register: replaced

    - name: List it
      managed_k8s.cloud.taikun_project_info:
        name: ansible-test
        details: true
      register: listed

    - name: Delete it
      managed_k8s.cloud.taikun_project:
        state: absent
      register: deleted

    - name: Check every step
      ansible.builtin.assert:
        that:
          - preview is changed and created is changed and preview.diff == created.diff
          - created.project.status == 'Ready' and created.project.servers | selectattr('deployed') | list | length == 3
          - repeated is not changed
          - updated.project.lock and updated.project.server_kubeworker | map(attribute='name') | list == ['worker-2']
          - refused is failed and refused is not changed and 'server_bastion.disk_size' in refused.msg
          - replaced.project.id != created.project.id and replaced.project.server_bastion.disk_size == 40
          - listed.projects[0].id == replaced.project.id and listed.projects[0].flavors == [taikun_flavor]
          - deleted is changed
  always:
    - name: Delete it again, or clean up after a failure
      managed_k8s.cloud.taikun_project:
        lock: false
        state: absent
      register: gone
      failed_when: gone is failed or (deleted is defined and gone is changed)
