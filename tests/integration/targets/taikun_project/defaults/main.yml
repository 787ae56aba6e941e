---
# On a real account: a cloud credential, and a flavor that it offers. A few machines are bought for a while.
taikun_cloud_credential_id: 42
taikun_flavor: m1.medium
