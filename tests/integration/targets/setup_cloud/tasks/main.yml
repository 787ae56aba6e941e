---
- name: Require the simulator or a real account
  ansible.builtin.assert:
    that: simulator_url is defined or use_real_accounts | default(false)
    fail_msg: Run the targets with `python -m tools.integration`, or fill in integration_config.yml from its template.
    quiet: true

- name: Empty the simulator
  ansible.builtin.uri:
    url: "{{ simulator_url }}/_simulator/reset"
    method: POST
  when: simulator_url is defined
