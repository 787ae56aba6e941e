---
# For a target that depends on this role, tools/integration.py attaches a real Kubernetes API server to the simulator.
dependencies:
  - setup_cloud
