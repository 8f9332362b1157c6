site: todomvc
url: /examples/backbone/
name: todomvc-backbone
goal: Plan the day in the Backbone to-do list
---
- runFlow: ../subflows/plan-the-day.yaml
