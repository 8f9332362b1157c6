site: todomvc
url: /examples/angularjs/
name: todomvc-angularjs
goal: Plan the day in the AngularJS to-do list
---
- runFlow: ../subflows/plan-the-day.yaml
