# The simulated phone with its wallet app. It is a stand-in, and no real Android.
serial: 127.0.0.1:${PORT}
privateAdb: true
start: node ../dist/phone/main.js
