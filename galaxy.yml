---
namespace: managed_k8s
name: cloud
version: 1.0.0
readme: README.md
authors:
  - The managed_k8s.cloud developers
description: Managed Kubernetes on Tencent TKE, Volcengine VKE, Alibaba ACK and Taikun, with no state file
license:
  - GPL-3.0-or-later
tags: [cloud, kubernetes, tencent, volcengine, alibaba, taikun]
