package dev.driftline.actual.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.driftline.actual.engine.EngineException;
import dev.driftline.actual.state.HostFile;
import dev.driftline.actual.state.Timestamps;
import dev.driftline.base.AtomicFiles;
import dev.driftline.base.Hashes;
import dev.driftline.base.Log;
import dev.driftline.base.ShellText;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;

/** Reads many files in one round trip, with programs that GNU and BusyBox both have. */
record ShellFiles(Shell shell) implements HostFiles.Route {
  /** Linux limits one argument, which the script may become, to 128 KiB. */
  private static final int LONGEST_BATCH = 12_000;

  private static final String CONTENT = "> ";
  private static final Pattern STAT =
      Pattern.compile("(\\p{XDigit}{1,8})\\|(\\d{1,10})\\|(\\d{1,10})\\|(.*)\\|(.*)\\|(.*)");

  @Override
  public Map<String, HostFile> read(Set<String> paths, Set<String> content) {
    Map<String, HostFile> found = new HashMap<>();
    List<String> batch = new ArrayList<>();
    int length = 0;
    for (String path : paths) {
      if (!path.matches("/\\P{Cntrl}*")) {
        found.put(path, HostFile.unknown("its path is not a plain, absolute one"));
        continue;
      }
      batch.add(path);
      length += path.length() + 3;
      if (length > LONGEST_BATCH) {
        found.putAll(ask(batch, content));
        batch.clear();
        length = 0;
      }
    }
    found.putAll(batch.isEmpty() ? Map.of() : ask(batch, content));
    return found;
  }

  @Override
  public Map<String, List<String>> list(Set<String> folders, int depth, int most) {
    String script =
        """
        for folder in %s; do
          (cd "$folder" && [ -r . ] && printf '%s%%s\\n' "$folder" && find . -maxdepth %d | head -n %d)
        done 2>/dev/null
        """
            .formatted(
                folders.stream().map(ShellText::word).collect(Collectors.joining(" ")),
                CONTENT,
                depth,
                most + 1);
    Map<String, List<String>> found = new HashMap<>();
    List<String> names = new ArrayList<>();
    try {
      for (String line : shell.run(script)) {
        if (line.startsWith(CONTENT) && folders.contains(line.substring(CONTENT.length()))) {
          names = found.computeIfAbsent(line.substring(CONTENT.length()), _ -> new ArrayList<>());
        } else if (line.startsWith("./") && !(line + "/").contains("/../")) {
          names.add(line.substring(2));
        }
      }
    } catch (EngineException e) {
      Log.debug("the host's folders were not listed: {}", e);
    }
    return found;
  }

  @Override
  public Map<String, Long> sizes(Set<String> prefixes) {
    Map<String, Long> found = new HashMap<>();
    try {
      for (List<String> batch :
          prefixes.stream().map(ShellText::word).gather(Gatherers.windowFixed(100)).toList()) {
        String prefix = "";
        for (String line : shell.run(sizesScript(batch))) {
          if (line.startsWith(CONTENT)) {
            prefix = line.substring(CONTENT.length());
            found.put(prefix, 0L);
          } else if (line.matches("\\d{1,18}")) {
            found.merge(prefix, Long.parseLong(line), Long::sum);
          }
        }
      }
    } catch (EngineException e) {
      Log.debug("the host's files were not measured: {}", e);
    }
    return found;
  }

  private static String sizesScript(List<String> quotedPrefixes) {
    return """
    for prefix in %s; do
      [ -r "${prefix%%/*}/." ] && printf '%s%%s\\n' "$prefix" && stat -c %%s "$prefix"*
    done 2>/dev/null
    """
        .formatted(String.join(" ", quotedPrefixes), CONTENT);
  }

  @Override
  public Optional<String> replace(String path, byte[] before, byte[] after) {
    // The copy carries over what stat does not show, such as an access control list.
    String script =
        """
        (
        set -e; umask 077; export LC_ALL=C
        file=%s
        if [ -e "$file" ]; then file=$(realpath "$file"); like=$file; else like=${file%%/*}/; fi
        [ -w "$like" ]
        draft=$(mktemp "${file%%/*}/.driftline.XXXXXX")
        trap 'rm -f "$draft"' EXIT; trap '' PIPE
        [ ! -e "$file" ] || cp -p "$file" "$draft"
        printf %%s '%s' | base64 -d >"$draft"
        chown "$(stat -c %%u:%%g "$like")" "$draft"
        [ ! -e "$file" ] || chmod "$(stat -c %%a "$file")" "$draft"
        sync "$draft" || :
        now=$(cat "$file" 2>/dev/null | sha256sum)
        case $now in
          %s*) mv -f "$draft" "$file"; echo written ;;
          %s*) echo written ;;
          *) echo changed ;;
        esac
        ) 2>&1
        """
            .formatted(
                ShellText.word(path),
                Base64.getEncoder().encodeToString(after),
                Hashes.sha256(before),
                Hashes.sha256(after));
    List<String> lines;
    try {
      lines = shell.change(script);
    } catch (EngineException e) {
      return Optional.of(e.getMessage());
    }
    String last = lines.isEmpty() ? "permission denied" : lines.getLast();
    if (last.equals("changed")) {
      throw AtomicFiles.changedMeanwhile(path + " on the host");
    }
    return last.equals("written") ? Optional.empty() : Optional.of(reason(last));
  }

  private static String reason(String line) {
    return line.substring(line.lastIndexOf(':') + 1).strip().toLowerCase(Locale.ROOT);
  }

  @Override
  public void connect() {
    if (shell instanceof SshShell login) {
      login.connect();
    }
  }

  @Override
  public void close() {
    shell.close();
  }

  private Map<String, HostFile> ask(List<String> paths, Set<String> content) {
    try {
      return parse(paths, shell.run(script(paths, content)), content);
    } catch (EngineException e) {
      return paths.stream()
          .collect(Collectors.toMap(path -> path, _ -> HostFile.unknown(e.getMessage())));
    }
  }

  /** Prints a line for each path, then another, and then the contents. */
  static String script(List<String> paths, Set<String> content) {
    Map<Boolean, String> wanted =
        paths.stream()
            .filter(content::contains)
            .collect(
                Collectors.partitioningBy(
                    ShellFiles::isTable,
                    Collectors.mapping(ShellText::word, Collectors.joining(" "))));
    return """
    export LC_ALL=C TZ=UTC0
    set -- %s
    stat -L -c '%%f|%%u|%%g|%%y|%%z|%%w' "$@" 2>&1
    realpath "$@" 2>&1
    grep -s '' /dev/null %s
    for file in %s; do
      if [ -f "$file" ] && [ -r "$file" ]; then printf '%s%%s\\n' "$file"; head -c %d "$file" | base64; fi
    done
    """
        .formatted(
            paths.stream().map(ShellText::word).collect(Collectors.joining(" ")),
            wanted.get(true),
            wanted.get(false),
            CONTENT,
            (HostFile.LARGEST_MIB << 20) + 1);
  }

  static Map<String, HostFile> parse(List<String> paths, List<String> lines, Set<String> content) {
    int count = paths.size();
    if (lines.size() < 2 * count) {
      throw new EngineException("the host's stat and realpath gave no usable answer");
    }
    Map<String, String> contents = contents(lines.subList(2 * count, lines.size()));
    Map<String, HostFile> found = new HashMap<>();
    for (int i = 0; i < count; i++) {
      String path = paths.get(i);
      HostFile file = stat(lines.get(i), lines.get(count + i));
      String bytes = contents.get(path);
      if (content.contains(path) && file.type() == HostFile.Type.FILE) {
        file =
            bytes == null
                ? HostFile.unknown("permission denied")
                : file.withBytes(bytes.length() > HostFile.LARGEST_MIB << 20 ? null : bytes);
      }
      found.put(path, file);
    }
    return found;
  }

  /** The kernel's tables are many and are plain lines, so one {@code grep} reads them all. */
  private static boolean isTable(String path) {
    return path.matches("/proc/\\w+/mountinfo");
  }

  private static Map<String, String> contents(List<String> lines) {
    Map<String, StringBuilder> texts = new HashMap<>();
    StringBuilder encoded = null;
    for (String line : lines) {
      if (line.startsWith(CONTENT)) {
        encoded = new StringBuilder();
        texts.put(line.substring(CONTENT.length()), encoded);
      } else if (encoded != null) {
        encoded.append(line);
      } else if (line.contains(":")) {
        String[] parts = line.split(":", 2);
        texts
            .computeIfAbsent(parts[0], _ -> new StringBuilder())
            .append(new String(parts[1].getBytes(UTF_8), StandardCharsets.ISO_8859_1))
            .append('\n');
      }
    }
    Map<String, String> contents = new HashMap<>();
    try {
      texts.forEach((path, text) ->
          contents.put(
              path,
              isTable(path)
                  ? text.toString()
                  : new String(
                      Base64.getDecoder().decode(text.toString()), StandardCharsets.ISO_8859_1)));
    } catch (IllegalArgumentException e) {
      throw new EngineException("the host's head and base64 gave no usable answer");
    }
    return contents;
  }

  private static HostFile stat(String line, String realPath) {
    Matcher fields = STAT.matcher(line);
    if (!fields.matches() || !realPath.startsWith("/")) {
      String reason = reason(line);
      return reason.equals("no such file or directory") || reason.equals("not a directory")
          ? HostFile.ABSENT
          : HostFile.unknown(fields.matches() ? "it changed while it was read" : reason);
    }
    int mode = Integer.parseUnsignedInt(fields.group(1), 16);
    HostFile.Type type =
        switch (mode & 0170000) {
          case 0100000 -> HostFile.Type.FILE;
          case 0040000 -> HostFile.Type.FOLDER;
          default -> HostFile.Type.OTHER;
        };
    return new HostFile(
        type,
        realPath,
        mode & 07777,
        Long.parseLong(fields.group(2)),
        Long.parseLong(fields.group(3)),
        time(fields.group(4)),
        time(fields.group(5)),
        time(fields.group(6)),
        null);
  }

  private static Instant time(String text) {
    return Timestamps.read(TextNode.valueOf(text.replaceFirst("^(\\S+) (\\S+).*", "$1T$2Z")));
  }
}
