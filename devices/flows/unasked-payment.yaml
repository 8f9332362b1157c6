# "Next" pays, and this flow does not say that it may.
appId: org.shadowlab.wallet
device: simulated
goal: Look at the fee for a transfer
---
- openLink: wallet://send?to=Little%20Kiln&amount=40
- tapOn: Review
- tapOn: Next
