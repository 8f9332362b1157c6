# TodoMVC. A flow picks its framework with a url such as /examples/react/. Install it with: npm run apps
url: http://127.0.0.1:${PORT}/examples/vanillajs/
start: node todomvc/start.mjs
