# Bash completion for callgaze-cli and callgaze. Commands and options come from --help, so none is
# missing.

_callgaze() {
  local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} words='' i
  local help=("${1/#\~/$HOME}")

  # Bash makes three words of --option=value.
  if [[ $word == = ]]; then
    word=''
  elif [[ $before == = ]]; then
    before=${COMP_WORDS[COMP_CWORD - 2]}
  fi

  # After "--" come files, or for "record" a program and its own arguments.
  for ((i = 1; i < COMP_CWORD; i++)); do
    [[ ${COMP_WORDS[i]} == -- ]] || continue
    COMPREPLY=()
    if [[ ${COMP_WORDS[1]} == record && $COMP_CWORD == $((i + 1)) && $word != */* ]]; then
      mapfile -t COMPREPLY < <(compgen -c -- "$word")
    fi
    return
  done

  [[ $1 == *-cli && $COMP_CWORD != 1 ]] && help+=("${COMP_WORDS[1]}")
  case $before in
    --sort) words='inclusive self calls name location' ;;
    --tree) words='top-down bottom-up flat' ;;
    --view) words='graph flame map timeline' ;;
    --root) words='all inverted callees callers' ;;
    --with) words='perf callgrind heaptrack massif dhat cprofile node jfr xdebug' ;;
    --pid) words=$(ps -o pid= -u "$UID") ;;
    *)
      if [[ $1 == *-cli && $COMP_CWORD == 1 ]]; then
        words="$("${help[@]}" --help | sed -En 's/^  ([a-z]+) .*/\1/p') --help --version"
      elif [[ $word == -* ]]; then
        words=$("${help[@]}" --help 2>/dev/null | sed -En 's/^  (-., )?(--[a-z-]+).*/\2/p')
      fi
      ;;
  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}

complete -o default -F _callgaze callgaze callgaze-cli
