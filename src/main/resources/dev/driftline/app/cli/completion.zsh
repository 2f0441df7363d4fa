#compdef driftline
# Completion of driftline in zsh. Load it, after compinit, with: source <(driftline completion zsh)
_driftline() {
  local -a before found
  before=("${(@Q)words[1,CURRENT-1]}")
  found=(${(f)"$(command driftline completion zsh --after="${(F)before}" 2>/dev/null)"})
  [[ $PREFIX == -* ]] || found=(${found:#-*})
  compadd -a found || _files
}
if [[ $funcstack[1] == _driftline ]]; then _driftline; else compdef _driftline driftline; fi
