# Completion of driftline in fish. Load it with: driftline completion fish | source
function __driftline_complete
    set -l found (command driftline completion fish --after=(commandline -opc | string collect) 2>/dev/null)
    if not set -q found[1]
        __fish_complete_path (commandline -ct)
    else if string match -q -- '-*' (commandline -ct)
        printf '%s\n' $found
    else
        string match -v -- '-*' $found
    end
end
complete -c driftline -f -a '(__driftline_complete)'
