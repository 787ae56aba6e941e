---
- name: Take a Kubernetes profile through its life
  module_defaults:
    group/managed_k8s.cloud.taikun: "{{ taikun_connection }}"
    managed_k8s.cloud.taikun_kubernetes_profile:
      name: ansible-test
      load_balancing_solution: None
  block:
    - name: Preview creating it
      managed_k8s.cloud.taikun_kubernetes_profile:
      check_mode: true
      diff: true
      register: preview

    - name: Create it
      managed_k8s.cloud.taikun_kubernetes_profile:
      diff: true
      register: created

    - name: Create it again
      managed_k8s.cloud.taikun_kubernetes_profile:
      register: repeated

    - name: Lock it
      managed_k8s.cloud.taikun_kubernetes_profile:
        lock: true
      register: updated

    - name: Change an immutable option
      managed_k8s.cloud.taikun_kubernetes_profile:
        schedule_on_master: true
      register: refused
      ignore_errors: true

    - name: Replace it
      managed_k8s.cloud.taikun_kubernetes_profile:
        schedule_on_master: true
        lock: false
        on_immutable_change: replace
      register: replaced

    - name: List it
      managed_k8s.cloud.taikun_kubernetes_profile_info:
        name: ansible-test
      register: listed

    - name: Delete it
      managed_k8s.cloud.taikun_kubernetes_profile:
        state: absent
      register: deleted

    - name: Check every step
      ansible.builtin.assert:
        that:
          - preview is changed and created is changed and preview.diff == created.diff
          - repeated is not changed and repeated.kubernetes_profile == created.kubernetes_profile
          - updated is changed and updated.kubernetes_profile.lock
          - refused is failed and refused is not changed and 'schedule_on_master' in refused.msg
          - replaced.kubernetes_profile.schedule_on_master
          - replaced.kubernetes_profile.id != created.kubernetes_profile.id
          - listed.kubernetes_profiles == [replaced.kubernetes_profile]
          - deleted is changed
  always:
    - name: Delete it again, or clean up after a failure
      managed_k8s.cloud.taikun_kubernetes_profile:
        lock: false
        state: absent
      register: gone
      failed_when: gone is failed or (deleted is defined and gone is changed)
