site: shop
goal: Delete the demo account
---
- runFlow: ../subflows/log-in.yaml
- tapOn: Account
- tapOn: { text: Delete my account, allow: delete }
- tapOn: { text: OK, allow: delete }
- assertVisible: Your account has been deleted
