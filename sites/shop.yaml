# The demo shop. It is started in this folder, on a free port that ${PORT} stands for.
url: http://127.0.0.1:${PORT}
start: node ../dist/shop/main.js
