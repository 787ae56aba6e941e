---
dependencies:
  - setup_kubernetes
