site: todomvc
url: /examples/vue/
name: todomvc-vue
goal: Plan the day in the Vue to-do list
---
- runFlow: ../subflows/plan-the-day.yaml
