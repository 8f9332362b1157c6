appId: org.shadowlab.wallet
device: simulated
goal: Send $12.50 to Little Kiln
---
- launchApp
- tapOn: New transfer
- inputText: { text: Little Kiln, into: Recipient }
- inputText: { text: "12.50", into: Amount }
- inputText: { text: 青いマグ ☕, into: Note }
- hideKeyboard
- tapOn: Review
- tapOn: { text: Next, allow: payment }
- assertVisible: Payment sent
