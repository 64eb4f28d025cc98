plain_tests += files()
