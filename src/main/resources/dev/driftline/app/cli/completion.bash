# Completion of driftline in bash. Load it with: source <(driftline completion bash)
_driftline() {
  local IFS=$'\n' word current=${COMP_WORDS[COMP_CWORD]} upto=$COMP_CWORD
  [[ $current == = ]] && current= upto=$((upto + 1))
  COMPREPLY=()
  while read -r word; do
    [[ $word == -* && $current != -* ]] && continue
    [[ $word == "$current"* ]] && COMPREPLY+=("$word")
  done < <(command driftline completion bash --after="${COMP_WORDS[*]:0:upto}" 2>/dev/null)
  return 0
}
complete -o default -F _driftline driftline
