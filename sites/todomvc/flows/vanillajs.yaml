site: todomvc
url: /examples/vanillajs/
name: todomvc-vanillajs
goal: Plan the day in the plain JavaScript to-do list
---
- runFlow: ../subflows/plan-the-day.yaml
