appId: org.shadowlab.wallet
device: simulated
goal: Find the opening balance, refuse the camera and remove a card
---
- launchApp
- tapOn: Activity
- scrollUntilVisible: Opening balance
- longPressOn: Opening balance
- tapOn: Copy reference
- assertVisible: Copied
- back
- tapOn: Scan a code
- tapOn: Don't allow
- launchApp
- tapOn: Cards
- tapOn: { text: More, index: 0 }
- tapOn: { text: OK, allow: delete }
- assertVisible: Card removed
