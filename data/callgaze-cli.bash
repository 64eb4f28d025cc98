# Bash completion for callgaze-cli and callgaze. The options come from --help, so none is missing.

_callgaze() {
  local word=${COMP_WORDS[COMP_CWORD]} words='' command=("$1")

  [[ $1 == *-cli ]] && command+=("${COMP_WORDS[1]}")
  case ${COMP_WORDS[COMP_CWORD - 1]} in
    --sort) words='inclusive self calls name location' ;;
    --tree) words='top-down bottom-up flat' ;;
    --view) words='graph flame map timeline' ;;
    --root) words='all inverted callees callers' ;;
    *)
      if [[ $1 == *-cli && $COMP_CWORD == 1 ]]; then
        words='report annotate compare convert export --help --version'
      elif [[ $word == -* ]]; then
        words=$("${command[@]}" --help 2>/dev/null | grep -o -e ' --[a-z-]*')
      fi
      ;;
  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}

complete -o default -F _callgaze callgaze callgaze-cli
