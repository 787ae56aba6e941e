---
# The simulator's dummy keys. On a real account, integration_config.yml overrides these and sets no simulator_url,
# so a cloud that it leaves out fails here and is never called.
tke_connection:
  endpoint: "{{ simulator_url }}"
  region: ap-guangzhou
  secret_id: simulator-key-id
  secret_key: simulator-dummy-secret
vke_connection:
  endpoint: "{{ simulator_url }}"
  region: cn-beijing
  access_key: simulator-key-id
  secret_key: simulator-dummy-secret
ack_connection:
  endpoint: "{{ simulator_url }}"
  region: cn-hangzhou
  access_key_id: simulator-key-id
  access_key_secret: simulator-dummy-secret
taikun_connection:
  endpoint: "{{ simulator_url }}"
  access_key: simulator-key-id
  secret_key: simulator-dummy-secret
