site: todomvc
url: /examples/react/
name: todomvc-react
goal: Plan the day in the React to-do list
---
- runFlow: ../subflows/plan-the-day.yaml
