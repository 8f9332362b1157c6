site: todomvc
url: /examples/polymer/
name: todomvc-polymer
goal: Plan the day in the Polymer to-do list
---
- runFlow: ../subflows/plan-the-day.yaml
