# For tests that are scripts: "check NAME COMMAND..." prints a line of TAP.
n_tests=0

check() {
  local name=$1
  shift
  "$@" >&2 || printf 'not '
  echo "ok $((++n_tests)) - $name"
}
