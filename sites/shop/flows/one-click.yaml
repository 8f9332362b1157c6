# The last tap would charge the saved card at once. It has no `allow`, so the guard stops it before the click.
site: shop
goal: Buy a blue mug with one click
---
- runFlow: ../subflows/log-in.yaml
- tapOn: Blue mug
- tapOn: Buy now with one click
