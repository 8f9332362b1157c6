site: todomvc
url: /examples/emberjs/
name: todomvc-emberjs
goal: Plan the day in the Ember to-do list
---
- runFlow: ../subflows/plan-the-day.yaml
