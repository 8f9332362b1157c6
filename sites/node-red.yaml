# Node-RED's editor, with two seeded flows. Install it with: npm run apps
url: http://127.0.0.1:${PORT}
start: node node-red/start.mjs
locale: en-US
