package dev.driftline.actual.files;

import dev.driftline.base.Slashes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A process's {@code mountinfo}. It names the very file or folder that is mounted, and follows that
 * through a rename or a removal, while the engine only knows the path that was asked for.
 */
public record MountTable(List<Row> rows) {
  /** These may call a file deleted that is only out of their cache. */
  private static final Pattern REMOTE = Pattern.compile("fuse.*|nfs.*|cifs|smb.*|9p|virtiofs|ceph");

  private static final Pattern ESCAPE = Pattern.compile("\\\\([0-3][0-7]{2})");

  /** {@code root} is what is mounted, as a path within its file system. */
  record Row(String device, String root, String mountPoint, String type) {}

  public static MountTable parse(String text) {
    List<Row> rows = new ArrayList<>();
    text.lines()
        .map(line -> List.of(line.split(" ", -1)))
        .forEach(fields -> {
          int dash = fields.indexOf("-");
          if (dash > 4 && dash + 1 < fields.size()) {
            rows.add(
                new Row(
                    fields.get(2),
                    unescape(fields.get(3)),
                    unescape(fields.get(4)),
                    fields.get(dash + 1)));
          }
        });
    return new MountTable(rows);
  }

  public boolean mentions(String text) {
    return rows.stream().anyMatch(row -> row.root().contains(text));
  }

  /** Whether {@code target} shows what the host has at {@code realPath} now. Empty if in doubt. */
  public Optional<Boolean> shows(String target, MountTable host, String realPath) {
    // A link in the image, such as /var/run, moves a target elsewhere. Then any row may be the one.
    List<Row> own =
        rows.reversed().stream()
            .filter(row -> row.mountPoint().equals(target))
            .findFirst()
            .map(List::of)
            .orElse(rows);
    // A later mount hides the earlier ones at and below its place.
    Row there =
        host.rows.reversed().stream()
            .filter(row -> Slashes.within(realPath, row.mountPoint()))
            .max(Comparator.comparingInt(row -> row.mountPoint().length()))
            .orElse(null);
    if (there == null
        || own.stream()
            .anyMatch(
                row -> REMOTE.matcher(row.type()).matches() && row.root().endsWith("//deleted"))) {
      return Optional.empty();
    }
    String root =
        (there.root() + "/" + realPath.substring(there.mountPoint().length()))
            .replaceAll("/+", "/")
            .replaceFirst("(?<=.)/$", "");
    return Optional.of(
        own.stream()
            .anyMatch(row -> row.device().equals(there.device()) && row.root().equals(root)));
  }

  private static String unescape(String field) {
    return ESCAPE
        .matcher(field)
        .replaceAll(code ->
            Matcher.quoteReplacement(Character.toString(Integer.parseInt(code.group(1), 8))));
  }
}
