# Set SHOP_CARD to the test card, 4242424242424242.
site: shop
goal: Buy a blue mug
env: { SHOP_CODE: 737 }
public: [SHOP_CODE] # The test card's code is no secret, so it may pass through a queue.
---
- runFlow: ../subflows/log-in.yaml
- inputText: { text: mug, into: Search products }
- tapOn: Blue mug
- tapOn: Add to cart
- tapOn: Cart (1)
- tapOn: Checkout
- inputText: { text: "${SHOP_CARD}", into: Card number }
- inputText: { text: "12/34", into: Expiry }
- inputText: { text: "${SHOP_CODE}", into: Security code }
- tapOn: { text: Pay now, allow: payment }
- assertVisible: Thank you.*
