# Any SHOP_PASSWORD of 8 or more characters will do.
site: shop
goal: Log in to the demo account
---
- inputText: { text: demo, into: User name }
- inputText: { text: "${SHOP_PASSWORD}", into: Password }
- tapOn: Log in
