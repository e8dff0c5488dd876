# A workspace of its own, so that only the test of real agents installs their 1.4 GB.
ignoreScripts: true
